import { readdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import { lookup } from 'mrmime'
import { didYouMean } from '../text/near-misses.ts'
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
  if (firstPage === undefined || firstPage === path)
    return own.page ? own : ((await placeRoute(root, requester, settingsOf)) ?? own)

  // The game's URLs are those of the site that it began on, which may lie in a folder of the project.
  const first = await placeVisit(root, { ...requester, page: firstPage }, settingsOf)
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
    isFallback: false,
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

/** A run may begin at a route too. But a `page` that looks like a slip for a file or a folder must not play another. */
async function placeRoute(root: string, requester: Requester, settingsOf: SettingsOf): Promise<Placement | undefined> {
  const { page: path } = requester
  if (lookup(path) || path.endsWith('/')) return undefined
  for (let route = path; route !== posix.dirname(route); route = posix.dirname(route)) {
    const firstPage = posix.join(posix.dirname(route), 'index.html')
    const { page, dir } = await place(root, { ...requester, page: firstPage }, settingsOf)
    if (!page) continue
    const site = (await settingsOf(dir)).root
    const names = readdirSync(site).map((name) => name.replace(/\.html?$/, ''))
    const step = posix.basename(route)
    const isRoute = page.file === join(site, 'index.html') && !names.includes(step) && !didYouMean(step, names)
    return isRoute ? placeVisit(root, { ...requester, firstPage }, settingsOf) : undefined
  }
  return undefined
}
