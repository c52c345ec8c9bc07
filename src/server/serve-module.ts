import { readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { ORIGIN, FORBIDDEN, isRefusal, missing, type ModuleSource, type Refusal } from './protocol.ts'
import { clientModule } from './client-module.ts'
import { describeModule, type Text } from './describe-module.ts'
import { isFile, isPackaged, slashed } from './files.ts'
import { definesNodeEnv, withNodeEnv } from './node-env.ts'
import { needsPlugins } from './package-plugins.ts'
import type { Site } from './site.ts'
import { decodeText } from './text.ts'
import { transform } from './transform.ts'

/** A script this long is a library that was copied into the project, and Vite would take long to leave it as it is. */
const LIBRARY_LENGTH = 200_000
const SCRIPT = /\.[cm]?js$/i
/** What only Vite's transforms give a meaning. */
const VITE_SYNTAX = /\bimport\.meta\.(?:env|glob)\b|\b__DEFINES__\b/
/** Queries that ask Vite for something other than the script itself. */
const VITE_QUERY = /[?&](?:raw|url|inline|worker|sharedworker|worker_file|html-proxy)\b/

/**
 * Packages are served file by file as written, which stands in for Vite's optimizer: nothing is bundled ahead, so
 * there is nothing to wait for, and nothing that a late discovery could make stale.
 */
export async function serveModule(site: Site, href: string): Promise<ModuleSource | Refusal> {
  const url = new URL(href)
  const destination = await site.find(url, 'module')
  if (isRefusal(destination)) return destination
  const { file, path, isVerbatim, isForbidden } = destination
  if (isForbidden) return FORBIDDEN
  const search = url.origin === ORIGIN ? url.search.replace(/(?<=[?&])import(?:&|$)/, '').replace(/[?&]$/, '') : ''
  if (path && /^\/@vite\/client$|\/vite\/dist\/client\/client\.mjs$/.test(path)) {
    return describeModule(site, { url: `${ORIGIN}${site.base}@vite/client`, code: clientModule(site.base) }, path)
  }
  if (path?.startsWith('/@id/__vite-browser-external')) {
    return { url: href, file: path, code: '', format: 'commonjs', imports: new Map() }
  }
  if (file && isVerbatim) {
    const code = decodeText(readFileSync(file))
    return describeModule(
      site,
      { url: url.origin + url.pathname + search, code: asModule(file, code), map: mapBeside(site, file, code) },
      file,
      'bare',
    )
  }
  const written = file && SCRIPT.test(file) && !VITE_QUERY.test(search) && (await asWritten(site, file, search))
  return written || (path ? transform(site, path, file, search) : missing('404 Not Found'))
}

/** The script without Vite's transforms, if it can do without them. */
async function asWritten(site: Site, file: string, search: string): Promise<ModuleSource | undefined> {
  const { placement, settings } = site.context
  const code = decodeText(readFileSync(file))
  const isLibrary = code.length > LIBRARY_LENGTH && settings.plugins?.length === 0 && !/\bimport\s*\(/.test(code)
  if (!isPackaged(file) && !placement.hasImportMap && !isLibrary) return undefined
  const isBundlers = !placement.hasImportMap || isPackaged(file)
  const text = {
    url: site.urlOf(file) + search,
    code: isBundlers && !definesNodeEnv(settings) ? withNodeEnv(code) : code,
  }
  const source = await describeModule(site, text, file, 'all')
  if (source.format === 'commonjs') return source
  return VITE_SYNTAX.test(code) || (isPackaged(file) && (await needsPlugins(site, file))) ? undefined : source
}

export function serveInline(site: Site, text: Text): Promise<ModuleSource> {
  const { placement, settings } = site.context
  return describeModule(site, text, placement.page?.file ?? join(settings.root, 'index.html'), 'bare')
}

/** A JSON module, as `with { type: 'json' }` asks for. */
const asModule = (file: string, code: string) =>
  file.endsWith('.json') ? `export default JSON.parse(${JSON.stringify(code)})` : code

/** The source map that a build has written next to its script. */
function mapBeside(site: Site, file: string, code: string): ModuleSource['map'] {
  if (!code.slice(-500).includes('sourceMappingURL=') || !isFile(`${file}.map`)) return undefined
  try {
    const { mappings, sources } = JSON.parse(readFileSync(`${file}.map`, 'utf8')) as NonNullable<ModuleSource['map']>
    return { mappings, sources: sources.map((source) => site.nameOf(resolve(dirname(file), slashed(source)))) }
  } catch {
    // A browser runs the script all the same.
    return undefined
  }
}
