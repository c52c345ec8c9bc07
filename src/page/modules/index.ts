import type { Network } from '../loads/index.ts'
import { scopeOf, type Scope } from '../loads/scope.ts'
import { setIsolation } from '../messages/isolation.ts'
import { didYouMean } from '../../text/near-misses.ts'
import { isRefusal } from '../../server/protocol.ts'
import { decoded } from '../../server/text.ts'
import type { Tab } from '../tab.ts'
import { ImportMap } from './import-map.ts'
import { Loader } from './loader.ts'
import { locate } from './locate.ts'
import { installNamedElements } from './named.ts'
import { installNavigation } from './navigation.ts'
import { installParser } from './parser.ts'
import { createScriptElements } from './script-elements.ts'
import { installSheets } from './sheets.ts'
import { Sources } from './sources.ts'
import { stopV8Caching } from './v8-cache.ts'

export interface Scripts {
  /**
   * Loads the document at `options.url` and runs its scripts, through tracked loads, so the caller must land loads
   * meanwhile. Resolves after the load event and once no script waits at its top level. Rejects if there is no such page.
   */
  loadDocument(): Promise<void>
  /** Whether the load event has fired. */
  readonly loaded: boolean
  /** The running game's own instance of a module, by its path from the Vite root. Needs no tick. */
  import(path: string): Promise<unknown>
  /** A stack trace with each place in the game given as a path from the Vite root and a line of the source as written. */
  locate(stack: string): string
  /** Runs scripts in a worker's realm. */
  loaderFor(scope: Scope): Loader
}

export function installScripts(tab: Tab, network: Network): Scripts {
  const { options, document, loads } = tab
  tab.onClose(stopV8Caching())
  const sources = new Sources(network)
  const loaderFor = (scope: Scope) => new Loader(scope, network, sources, ImportMap.of(options.imports))
  const loader = loaderFor(scopeOf(tab))
  const elements = createScriptElements(tab, network, loader)
  const parser = installParser(tab, network, elements)
  installSheets(tab, network)
  installNamedElements(tab)
  const moveTo = installNavigation(tab)
  let loaded = false

  return {
    loaderFor,
    get loaded() {
      return loaded
    },
    async loadDocument() {
      const page = await loads.track('the page', network.site.ask('page', options.url.search))
      if (isRefusal(page)) throw new Error(page.reason)
      sources.isCovered = page.isCovered
      setIsolation(tab.realm, page.isIsolated)

      moveTo(Object.assign(new URL(options.url), { pathname: page.path }).href)
      const defines = page.defines ? Object.assign(document.createElement('script'), { src: page.defines }) : undefined
      await parser.parse(page.markup, defines)
      loaded = true
      await Promise.all(elements.running)
    },
    async import(path) {
      const wanted = path.replace(/^\.?\//, '')
      const units = [...loader.graph.units.values()].filter(
        ({ module, commonJs }) => module?.status === 'evaluated' || commonJs,
      )
      const unit =
        units.find(({ source }) => source.file === wanted && !source.url.includes('?')) ??
        units.find(({ source }) =>
          [source.file, source.file.replace(/\.\w+$/, ''), decoded(new URL(source.url).pathname.slice(1))].includes(
            wanted,
          ),
        )
      if (unit) return unit.module?.namespace ?? unit.commonJs!.exports
      const files = units.map(({ source }) => source.file)
      throw new Error(`The game has not loaded a module ${JSON.stringify(path)}.${didYouMean(wanted, files)}`)
    },
    locate: (stack) => locate(stack, sources),
  }
}
