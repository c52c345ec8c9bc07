import { join } from 'node:path'
import { lookup } from 'mrmime'
import { isFolder, isInside, within } from './files.ts'
import { livesByImportMap } from './import-maps.ts'
import { baseOf, place, readPage, type Placement, type SettingsOf } from './placement.ts'
import type { Requester } from './protocol.ts'

/**
 * Places the page that a visitor asks for. As under Vite, a route that is no file gets the site's index.html. A path
 * that names a kind of file is no route: a link to a level that is missing must not start the game again.
 */
export async function placeVisit(root: string, requester: Requester, settingsOf: SettingsOf): Promise<Placement> {
  const { page: path, firstPage } = requester
  const own = await place(root, requester, settingsOf)
  // A definition's `page` is a file, and one that is mistyped must not play another.
  if (firstPage === undefined || firstPage === path) return own

  // The game's URLs are those of the site that it began on, which may lie in a folder of the project.
  const first = await place(root, { ...requester, page: firstPage }, settingsOf)
  if (!first.page) return own
  const settings = await settingsOf(first.dir)
  const build = first.build && isInside(first.build.dir, first.page.file) ? first.build : undefined
  const dir = build?.dir ?? settings.root
  if (own.page && isInside(dir, own.page.file)) return own
  const mounts = build?.mounts ?? [baseOf(settings), ...(first.mount === '/' ? [] : [first.mount])]
  const mount = mounts.filter((one) => path.startsWith(one)).sort((a, b) => b.length - a.length)[0]
  if (mount === undefined) return own

  const onSite = (page: NonNullable<Placement['page']>) => ({
    ...first,
    page,
    hasImportMap: !build && livesByImportMap(page.markup, first.dir),
  })
  const file = within(dir, path.slice(mount.length))
  const page = readPage([file && isFolder(file) ? join(file, 'index.html') : file])
  if (page) return onSite(page)
  const isRoute = !own.page && !lookup(path) && (settings.appType ?? 'spa') === 'spa'
  const index = isRoute && readPage([join(dir, 'index.html')])
  return index ? { ...onSite(index), isFallback: true } : own
}
