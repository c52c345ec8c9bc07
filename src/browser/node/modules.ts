import { init, parse, type Import } from 'es-module-lexer'
import { NAMESPACE_IMPORT } from '../../page/modules/commonjs.ts'
import { resolveIn } from '../../page/modules/graph.ts'
import { ImportMap } from '../../page/modules/import-map.ts'
import type { Connection } from '../../server/connection.ts'
import { isRefusal, ORIGIN, type ModuleSource, type Refusal } from '../../server/protocol.ts'
import { AWAIT_IMPORT, PATHS } from '../protocol.ts'
import { aliasText, commonJsFacadeText, commonJsText, standInText, withMode } from './generated.ts'

export interface ModuleOptions {
  site: Connection
  imports: Record<string, string>
  /** What the page's URLs have before the site's own paths. */
  prefix: string
  /** The scripts that are made up, by URL. */
  generated: Map<string, string>
  /** The name of the stand-in that takes the place of the module at a URL, if one does. */
  standInFor?: (url: string, specifier: string, importer: ModuleSource) => string | undefined
  /** A last change to a module's text, which moves no line. */
  finish?: (code: string, source: ModuleSource) => string
  /** Whether a URL is answered by `routes`, and so is left as it is. */
  isRouted?: (url: string) => boolean
}

const AWAITING = `\nfunction ${AWAIT_IMPORT}(loading) { return globalThis.${AWAIT_IMPORT}?.(loading) ?? loading }`

/**
 * Gives Chromium the modules that the page with no browser gets. Each import is rewritten to the one URL of what it
 * leads to, so the import maps, the CDNs and the definition's `imports` have the same meaning in both.
 */
export class Modules {
  map: ImportMap
  /** By their own URLs, those that Chromium has been given. */
  readonly served = new Map<string, ModuleSource>()
  /** For each URL that is known to be a module's: the file that imports it. */
  readonly importers = new Map<string, string | undefined>()
  readonly #options: ModuleOptions
  readonly #sources = new Map<string, Promise<ModuleSource | Refusal>>()

  constructor(options: ModuleOptions) {
    this.#options = options
    this.map = ImportMap.of(options.imports)
  }

  /** The site's URL as the page has it. */
  inPage(url: string): string {
    return url.startsWith(`${ORIGIN}/`) ? ORIGIN + this.#options.prefix + url.slice(ORIGIN.length) : url
  }

  sourceAt(url: string): Promise<ModuleSource | Refusal> {
    if (!this.#sources.has(url)) this.#sources.set(url, this.#options.site.ask('module', url))
    return this.#sources.get(url)!
  }

  /** Gives a module that is written in the page a URL of its own. */
  addInline(url: string, code: string): void {
    this.#sources.set(url, this.#options.site.ask('inline', { url, code }))
    this.importers.set(url, undefined)
  }

  generate(text: string): string {
    const { generated } = this.#options
    const known = [...generated].find(([, other]) => other === text)?.[0]
    const url = known ?? `${ORIGIN}${PATHS.generated}${generated.size}.js`
    generated.set(url, text)
    return url
  }

  /** Throws for an import that cannot be resolved. */
  async textAt(url: string): Promise<string | Refusal> {
    await init()
    const source = await this.sourceAt(url)
    if (isRefusal(source)) return source
    if (source.format === 'commonjs') return this.importers.has(url) ? this.#commonJs(source) : source.code
    if (source.url !== url) return aliasText(this.#note(source, undefined), hasDefaultExport(source.code))
    this.served.set(url, source)
    const code = withMode(await this.#withImportsResolved(source))
    return this.#options.finish?.(code, source) ?? code
  }

  /** The URL by which the page is to import `names` from the site's `url`. */
  async entryFor(url: string, names: string[], importer?: ModuleSource): Promise<{ url: string; isFacade?: true }> {
    const target = this.#options.isRouted?.(url) || /^(blob|data):/.test(url) ? undefined : await this.sourceAt(url)
    if (!target || isRefusal(target)) {
      // Chromium asks for it, and that is when it fails.
      this.importers.set(url, importer?.file)
      return { url: this.inPage(url) }
    }
    const own = this.#note(target, importer)
    if (target.format === 'module') return { url: own }
    const all = names.includes('...') ? [...names, ...(await this.#namesExportedBy(target))] : names
    const named = all.filter((name) => name !== '...')
    return { url: this.generate(commonJsFacadeText(own, named)), isFacade: true }
  }

  #note(source: ModuleSource, importer: ModuleSource | undefined): string {
    this.#sources.set(source.url, Promise.resolve(source))
    if (!this.importers.has(source.url)) this.importers.set(source.url, importer?.file)
    return this.inPage(source.url)
  }

  async #namesExportedBy(source: ModuleSource, depth = 0): Promise<string[]> {
    const { exports = [], reexports = [] } = source.exported ?? {}
    const others = (depth > 8 ? [] : reexports).map(async (specifier) => {
      const target = await this.#required(specifier, source)
      return target ? this.#namesExportedBy(target, depth + 1) : []
    })
    return [...exports, ...(await Promise.all(others)).flat()]
  }

  /** A `require` may be optional, so it fails only if it is called. */
  async #required(specifier: string, source: ModuleSource): Promise<ModuleSource | undefined> {
    const url = source.imports.get(specifier)?.url ?? URL.parse(specifier, source.url)?.href
    const target = url ? await this.sourceAt(url) : undefined
    return target && !isRefusal(target) ? target : undefined
  }

  async #commonJs(source: ModuleSource): Promise<string> {
    const required = new Map<string, ModuleSource>()
    for (const specifier of source.imports.keys()) {
      const target = await this.#required(specifier, source)
      if (target) required.set(specifier, { ...target, url: this.#note(target, source) })
    }
    this.served.set(source.url, source)
    return commonJsText(source.code, required)
  }

  async #entryOf(specifier: string, source: ModuleSource) {
    const { names, eager } = source.imports.get(specifier)!
    const url = resolveIn(this.map, specifier, source)
    const standIn = this.#options.standInFor?.(url, specifier, source)
    if (standIn) return { url: this.generate(standInText(standIn, eager ? names : ['*'])), isFacade: true }
    return this.entryFor(url, eager ? names : ['*'], source)
  }

  async #withImportsResolved(source: ModuleSource): Promise<string> {
    if (source.imports.size === 0 && !source.importsLater) return source.code
    const { code } = source
    const statements = parse(code)[0].filter(({ type }) => type !== 'import-meta')
    const texts = await Promise.all(statements.map((statement) => this.#rewritten(statement, source)))
    let [result, at] = ['', 0]
    for (const [index, { importStart, importEnd }] of statements.entries()) {
      // An `import()` may be inside another.
      if (importStart < at) continue
      result += code.slice(at, importStart) + texts[index]
      at = importEnd
    }
    return result + code.slice(at) + (source.importsLater ? AWAITING : '')
  }

  async #rewritten(statement: Import, source: ModuleSource): Promise<string> {
    const { specifier, type, importStart, importEnd, start } = statement
    const written = source.code.slice(importStart, importEnd)
    const lineEnds = (text: string) => text.replace(/[^\n]/g, '')
    if (type === 'dynamic') {
      const isKnown = specifier && source.imports.has(specifier) && !statement.glob
      const entry = isKnown ? await this.#entryOf(specifier, source).catch(() => undefined) : undefined
      if (!entry) return `${AWAIT_IMPORT}(${written})`
      const whole = entry.isFacade ? ".then((module) => module['*'] ?? module)" : ''
      return `${AWAIT_IMPORT}(import(${JSON.stringify(entry.url)}${lineEnds(written)})${whole})`
    }
    const { url, isFacade } = await this.#entryOf(specifier!, source)
    // Without its attributes, since JSON is served as a module.
    const rewritten = source.code.slice(importStart, start - 1) + JSON.stringify(url)
    const rest = lineEnds(source.code.slice(start, importEnd))
    return (isFacade ? rewritten.replace(NAMESPACE_IMPORT, '{"*"as $1}from$2$3$2') : rewritten) + rest
  }
}

function hasDefaultExport(code: string): boolean {
  return parse(code)[1].some((exported) => 'name' in exported && exported.name === 'default')
}
