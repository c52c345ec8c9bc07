import { readdirSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { didYouMean } from '../text/near-misses.ts'
import { encoded, isFolder, isInside, slashed, within } from './files.ts'
import { attributeOf, parseMarkup, tagsOf } from './markup.ts'
import { missing, type Markup, type PageSource, type Refusal } from './protocol.ts'
import type { Site } from './site.ts'
import { decoded } from './text.ts'

/** The page as the game's own server would send it. */
export async function servePage(
  site: Site,
  path: string,
): Promise<Omit<PageSource, 'filesVersion' | 'isIsolated' | 'isCovered'> | Refusal> {
  const { placement, settings, server, use, root } = site.context
  const { page, build, mount, hasImportMap, isFallback } = placement
  if (!page) return noSuchPage(build && path.startsWith(build.mounts[0]) ? build.dir : root, decoded(path).slice(1))
  for (const file of [page.file, ...settings.sources]) use(file)
  if (build && isInside(build.dir, page.file)) return { path, markup: page.markup }

  // Vite sends a visitor on to its base.
  const moved =
    path.startsWith(site.base) || (mount !== '/' && path.startsWith(mount)) ? path : site.base + path.slice(1)
  const destination = await site.find(new URL(site.urlOf(page.file)), 'file')
  if ('isVerbatim' in destination) return { path: moved, markup: page.markup }
  if (hasImportMap) return { path: moved, markup: page.markup, defines: `${site.base}@vite/env` }

  const inner = `/${slashed(relative(settings.root, page.file))}`
  const { vite } = await server()
  // Told where the visitor is, Vite makes the relative URLs of a fallback lead where they did.
  const markup = parseMarkup(await vite.transformIndexHtml(encoded(inner), page.html, isFallback ? moved : undefined))
  keepLines(page.markup, markup)
  return { path: moved, markup }
}

function noSuchPage(root: string, wanted: string): Refusal {
  const near = relative(root, within(root, dirname(wanted)) ?? root)
  const pages = pagesIn(root, isFolder(join(root, near)) ? near : '', 3)
  const listed = pages.slice(0, 5).map((page) => JSON.stringify(page))
  const others = listed.length > 0 ? ` There is ${listed.join(', ')}.` : ''
  return missing(`There is no page ${JSON.stringify(wanted)} in ${root}.${didYouMean(wanted, pages) || others}`)
}

function pagesIn(root: string, dir: string, depth: number): string[] {
  return readdirSync(join(root, dir), { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name)
    if (!entry.isDirectory()) return /\.html?$/i.test(entry.name) ? [slashed(path)] : []
    const isSkipped = entry.name.startsWith('.') || entry.name === 'node_modules'
    return depth > 1 && !isSkipped ? pagesIn(root, path, depth - 1) : []
  })
}

export function isIsolated({ context }: Site): boolean {
  const given = Object.entries(context.settings.server?.headers ?? {})
  // Not `Headers`, whose first use loads the whole of Node's HTTP client.
  const headers = new Map(given.map(([name, value]) => [name.toLowerCase(), String(value).trim()]))
  return headers.get('cross-origin-opener-policy') === 'same-origin' && headers.has('cross-origin-embedder-policy')
}

/** Vite adds lines above the inline scripts, whose errors should name the lines as written. */
function keepLines(written: Markup[], served: Markup[]) {
  const inline = (markup: Markup[]) => tagsOf(markup).filter((tag) => tag.tag === 'script' && !attributeOf(tag, 'src'))
  const lines = new Map(inline(written).map(({ children, line }) => [JSON.stringify(children), line]))
  for (const script of inline(served)) script.line = lines.get(JSON.stringify(script.children)) ?? script.line
}
