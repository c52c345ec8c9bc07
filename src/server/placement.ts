import { readFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import type { UserConfig } from 'vite'
import { configIn } from './config-file.ts'
import type { Settings } from './config.ts'
import { encoded, isFile, isFolder, isInside, slashed, within } from './files.ts'
import { livesByImportMap } from './import-maps.ts'
import { attributeOf, decodeHtml, parseMarkup, scriptsOf } from './markup.ts'
import type { Markup, Requester } from './protocol.ts'
import { decoded } from './text.ts'

/** A folder that is served as written, at each of the URL paths `mounts`. */
export interface BuildFolder {
  dir: string
  mounts: string[]
}

/** Which folders make up the site that a page was written for. */
export interface Placement {
  /** The page's own file, if there is one. */
  page?: { file: string; html: string; markup: Markup[] }
  /** The folder whose Vite config serves the page. */
  dir: string
  /** The URL path at which that config's root also appears, when it lies under the project's. */
  mount: string
  build?: BuildFolder
  /** Where else to look for a root-absolute URL, when nothing tells which folder the page took for its root. */
  fallbacks?: string[]
  /** The page lives by its import map, so it was written for a server that leaves its modules alone. */
  hasImportMap: boolean
  /** No file has the page's path, and the site's index.html answers for it. */
  isFallback?: boolean
}

export type SettingsOf = (dir: string) => Promise<Settings>

export const baseOf = ({ base = '/' }: UserConfig): string =>
  new URL(base.replace(/\/?$/, '/'), 'http://localhost').pathname

function mountOf(root: string, dir: string): string {
  if (!isInside(root, dir)) return '/'
  const path = slashed(join('/', relative(root, dir), '/'))
  return new URL(encoded(path), 'http://localhost').pathname
}

export async function place(
  root: string,
  { page: path, folder }: Requester,
  settingsOf: SettingsOf,
): Promise<Placement> {
  const wanted = path.replace(/\/$/, '/index.html')
  const build = folder && { dir: folder.dir, mounts: [new URL(folder.mount, 'http://localhost').pathname] }
  if (build && wanted.startsWith(build.mounts[0])) {
    const page = readPage([within(build.dir, wanted.slice(build.mounts[0].length))])
    const base = page && rootOf(page.markup, foldersUpTo(build.dir, page.file))?.base
    // If the build lacks the page, the project's own must not be played in its place.
    return { page, dir: root, mount: '/', build: mounted(build, base), hasImportMap: false }
  }

  const own = within(root, wanted)
  const configured = own && foldersUpTo(root, own).find((dir) => configIn(dir, 'vite'))
  let dir = configured ?? root
  const settings = await settingsOf(dir)
  const publicDir = resolve(settings.root, settings.publicDir || 'public')
  const inner = wanted.startsWith(baseOf(settings)) ? wanted.slice(baseOf(settings).length) : wanted
  const page = readPage([own, within(settings.root, inner), within(publicDir, inner)])
  if (!page) return { dir: root, mount: '/', build, hasImportMap: false }

  const hasImportMap = livesByImportMap(page.markup, dir)
  const placed = { page, dir, mount: mountOf(root, settings.root), build, hasImportMap }
  const outDir = resolve(settings.root, settings.build?.outDir ?? 'dist')
  const folders = foldersUpTo(root, page.file).filter((one) => isInside(settings.root, one) || isInside(outDir, one))
  const written = rootOf(page.markup, [settings.root, ...folders])
  const isInOutDir = isInside(outDir, page.file) && !isInside(outDir, settings.root)
  const isInBuild = written ? written.dir !== settings.root && (isInOutDir || isBundled(page.markup)) : isInOutDir
  if (isInBuild) {
    if (build) return placed
    const builtDir = written?.dir ?? outDir
    return { ...placed, build: mounted({ dir: builtDir, mounts: [mountOf(root, builtDir)] }, written?.base) }
  }
  dir = written?.dir ?? folders.find((one) => isFolder(join(one, 'public'))) ?? settings.root
  if (dir !== settings.root && !isInside(publicDir, page.file)) return { ...placed, dir, mount: mountOf(root, dir) }
  return written || isFile(join(settings.root, 'index.html')) ? placed : { ...placed, fallbacks: folders }
}

export function readPage(candidates: (string | undefined)[]): Placement['page'] {
  const files = candidates.flatMap((path) => (path ? [path, `${path}.html`] : []))
  const file = files.find(isFile)
  if (!file) return undefined
  const html = decodeHtml(readFileSync(file))
  return { file, html, markup: parseMarkup(html) }
}

/** The folders that hold the file, nearest first, as far up as `top`. */
function foldersUpTo(top: string, file: string): string[] {
  const dir = dirname(file)
  return dir !== file && isInside(top, dir) ? [dir, ...foldersUpTo(top, dir)] : []
}

const mounted = ({ dir, mounts }: BuildFolder, base = '/'): BuildFolder => ({
  dir,
  mounts: [...new Set([...mounts, base])].sort((a, b) => b.length - a.length),
})

/** A bundler puts a hash in the name of the script that it writes. */
export const isBundled = (markup: Markup[]) =>
  scriptsOf(markup).some((script) =>
    /[.-]((?=.*[\dA-Z])[\w-]{8}|[\da-f]{8,})\.js$/.test(basename(attributeOf(script, 'src') ?? '')),
  )

/** The first of the folders in which a root-absolute script of the page is found, and the URL path of that folder. */
function rootOf(markup: Markup[], folders: string[]): { dir: string; base: string } | undefined {
  const sources = scriptsOf(markup).flatMap((script) => [
    attributeOf(script, 'src') ?? '',
    ...script.children.flatMap((child) => ('text' in child ? (child.text.match(INLINE_IMPORT) ?? []) : [])),
  ])
  const paths = sources.filter((one) => /^\/(?!\/)/.test(one)).map((one) => one.replace(/[?#].*/, '').split('/'))
  for (let skipped = 1; paths.some((steps) => skipped < steps.length); skipped++) {
    for (const steps of paths) {
      const dir = folders.find((one) => isFile(join(one, decoded(steps.slice(skipped).join('/')))))
      if (dir) return { dir, base: `${steps.slice(0, skipped).join('/')}/` }
    }
  }
  return undefined
}

const INLINE_IMPORT = /(?<=(?:from|import|":)\s*\(?["'])\/[^"']+/g
