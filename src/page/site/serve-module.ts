import { readFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { ORIGIN } from '../options.ts'
import { clientModule } from './client-module.ts'
import { isFile, slashed } from './files.ts'
import { outline } from './imports.ts'
import { broken, isRefusal, missing, type ModuleSource, type Refusal } from './protocol.ts'
import type { Site, Spot } from './site.ts'
import { decoded, decodeText } from './text.ts'

const SCRIPT = /\.[cm]?js$/i
/** What only Vite's transforms give a meaning. */
const VITE_SYNTAX = /\bimport\.meta\.(?:env|glob)\b|\b__DEFINES__\b/
/** Queries that ask Vite for something other than the script itself. */
const VITE_QUERY = /[?&](?:raw|url|inline|worker|sharedworker|worker_file|html-proxy)\b/

const FORBIDDEN = missing('403 Forbidden')

type Text = Pick<ModuleSource, 'url' | 'code' | 'map'>

/**
 * Packages are served file by file as written, which stands in for Vite's optimizer: nothing is bundled ahead, so
 * there is nothing to wait for, and nothing that a late discovery could make stale.
 */
export async function serveModule(site: Site, href: string): Promise<ModuleSource | Refusal> {
  const url = new URL(href)
  const spot = await site.find(url)
  if (isRefusal(spot)) return spot
  const { file, path, isVerbatim, isForbidden } = spot
  if (isForbidden) return FORBIDDEN
  const search = url.origin === ORIGIN ? url.search.replace(/(?<=[?&])import(?:&|$)/, '').replace(/[?&]$/, '') : ''
  if (path && /^\/@vite\/client$|\/vite\/dist\/client\/client\.mjs$/.test(path)) {
    return finish(site, { url: `${ORIGIN}${site.base}@vite/client`, code: clientModule(site.base) }, path)
  }
  if (path?.startsWith('/@id/__vite-browser-external')) {
    return { url: href, file: path, code: '', format: 'commonjs', imports: new Map() }
  }
  if (file && isVerbatim) {
    const code = decodeText(await readFile(file))
    return finish(
      site,
      { url: url.origin + url.pathname + search, code: asModule(file, code), map: await mapBeside(site, file, code) },
      file,
      'bare',
    )
  }
  if (file && SCRIPT.test(file) && !VITE_QUERY.test(search)) {
    const isPackaged = /[\\/]node_modules[\\/]/.test(file)
    const code = isPackaged || site.around.placement.hasImportMap ? decodeText(await readFile(file)) : undefined
    if (code !== undefined && !VITE_SYNTAX.test(code)) {
      const defined = isPackaged
        ? code.replace(/(?<![\w$.])process\.env\.NODE_ENV\b(?!\s*=[^=])/g, nodeEnvOf(site))
        : code
      return finish(site, { url: site.urlOf(file) + search, code: defined }, file, 'all', isPackaged)
    }
  }
  return path ? transform(site, { ...spot, path }, search) : missing('404 Not Found')
}

export function serveInline(site: Site, text: Text): Promise<ModuleSource> {
  const { placement, settings } = site.around
  return finish(site, text, placement.page?.file ?? join(settings.root, 'index.html'), 'bare')
}

const nodeEnvOf = (site: Site) => String(site.around.settings.define?.['process.env.NODE_ENV'] ?? '"development"')

/** A JSON module, as `with { type: 'json' }` asks for. */
const asModule = (file: string, code: string) =>
  file.endsWith('.json') ? `export default JSON.parse(${JSON.stringify(code)})` : code

/** `resolving` says which specifiers are still as the author wrote them, for Vite's resolver. */
async function finish(site: Site, text: Text, file: string, resolving?: 'all' | 'bare', isPackaged = false) {
  const outlined = await outline(text.code, isPackaged ? !file.endsWith('.mjs') : file.endsWith('.cjs'))
  const { format, imports } = outlined
  const wanted = [...imports].filter(([specifier]) => {
    if (!resolving || /^(https?|blob|data):|^\/\//.test(specifier)) return false
    return resolving === 'all' || !/^\.{0,2}\//.test(specifier)
  })
  await Promise.all(
    wanted.map(async ([specifier, use]) => {
      use.url = await site.resolve(specifier, file, format === 'commonjs' && use.eager)
    }),
  )
  return { ...text, file: isFile(file) ? site.nameOf(file) : file, ...outlined }
}

async function transform(site: Site, { path, file }: Spot & { path: string }, search: string) {
  const { client } = (await site.around.server()).vite.environments
  const own = file ? site.pathOf(file) : path
  const id = (decoded(own) + decoded(search)).replace(/^\/@id\//, '').replace('__x00__', '\0')
  try {
    // Vite's own check is in a middleware that this does not go through, and `?raw` would read any file.
    const target = (await client.pluginContainer.resolveId(id))?.id.replace(/\?.*/s, '') ?? id.replace(/\?.*/s, '')
    if (isFile(target) && !(await site.isAllowed(target))) return FORBIDDEN
    const result = await client.transformRequest(id)
    if (!result) return missing('404 Not Found')
    const node = await client.moduleGraph.getModuleByUrl(id)
    // Such as the files that a style sheet or a shader includes.
    for (const { file: part } of [node ?? {}, ...(node?.importedModules ?? [])] as { file?: string }[])
      if (part) site.around.use(resolve(part))
    const source = file ?? (node?.file && isFile(node.file) ? node.file : undefined)
    // `./game` and `./game.ts` are one module.
    const url = (source && !own.startsWith('/@vite/') ? site.urlOf(source) : ORIGIN + site.base + own.slice(1)) + search
    const map =
      source && result.map?.mappings ? { mappings: result.map.mappings, sources: [site.nameOf(source)] } : undefined
    return await finish(site, { url, code: result.code, map }, source ?? path)
  } catch (error) {
    // Vite's lexer says little of a syntax error, and often the wrong line. V8 will say what and where.
    if (file && SCRIPT.test(file) && (error as Error).message.includes('Failed to parse source for import analysis')) {
      return finish(site, { url: site.urlOf(file), code: decodeText(await readFile(file)) }, file)
    }
    return refusalOf(site, error as ViteError, file)
  }
}

interface ViteError extends Error {
  code?: string
  loc?: { line: number; column: number }
}

function refusalOf(site: Site, error: ViteError, file: string | undefined): Refusal {
  if (error.code === 'ERR_LOAD_URL') return missing('404 Not Found')
  if (error.code === 'ERR_DENIED_ID') return FORBIDDEN
  const message = stripVTControlCharacters(error.message)
  const line = error.loc?.line ?? /:(\d+):\d+/.exec(message)?.[1]
  const place = file ? `${site.nameOf(file)}${line ? `:${line}` : ''}: ` : ''
  const name = /Failed to resolve import "((?:@[\w.-]+\/)?\w[\w.-]*)/.exec(message)?.[1]
  const advice = name ? ` If it is a package, run: npm install ${name}` : ''
  // A compiler's message has a picture of the code after its first sentences.
  const [sentences] = message.split(/\n\s*(?:╭|\d+ *[|│])/)
  return broken(place + sentences.replace(/\s*\n\s*/g, ' ').trim() + advice)
}

/** The source map that a build has written next to its script. */
async function mapBeside(site: Site, file: string, code: string): Promise<ModuleSource['map']> {
  if (!code.slice(-500).includes('sourceMappingURL=') || !isFile(`${file}.map`)) return undefined
  try {
    const { mappings, sources } = JSON.parse(await readFile(`${file}.map`, 'utf8')) as NonNullable<ModuleSource['map']>
    return { mappings, sources: sources.map((source) => site.nameOf(resolve(dirname(file), slashed(source)))) }
  } catch {
    // A browser runs the script all the same.
    return undefined
  }
}
