import vm from 'node:vm'
import { LoadError, shown } from '../loads/failures.ts'
import type { Network } from '../loads/network.ts'
import type { Scope } from '../loads/scope.ts'
import { spoil } from '../realm/realm.ts'
import { NODE_ENV } from '../../server/node-env.ts'
import { isRefusal, type ModuleSource } from '../../server/protocol.ts'
import { decodeText } from '../../server/text.ts'
import { exportsOf, facadeText, modulesBehind, namesExportedBy, namespaceOf, withNamespaceValues } from './commonjs.ts'
import { compileModule, placed, releaseImports, runClassic, type Importer } from './compile.ts'
import { Graph, resolveIn, type Unit } from './graph.ts'
import type { ImportMap } from './import-map.ts'
import { locate } from './locate.ts'
import { isCoreOfThree, sharedCodeOf } from './shared-code.ts'
import type { Sources } from './sources.ts'

type Referrer = Pick<ModuleSource, 'url' | 'imports'>

/** Runs scripts and modules in one realm. Preparing takes real time and runs nothing of the game's. */
export class Loader {
  map: ImportMap
  readonly graph: Graph
  readonly #scope: Scope
  readonly #network: Network
  readonly #sources: Sources
  readonly #facades = new Map<string, vm.Module>()
  readonly #targets = new WeakMap<vm.Module, (specifier: string) => vm.Module>()
  /** Node cannot link two graphs at once if they share a module. */
  #linking: Promise<unknown> = Promise.resolve()

  constructor(scope: Scope, network: Network, sources: Sources, map: ImportMap) {
    this.#scope = scope
    this.#network = network
    this.#sources = sources
    this.map = map
    Object.defineProperty(scope.realm.global, NODE_ENV, { value: 'development', writable: true, configurable: true })
    this.graph = new Graph(sources)
  }

  async prepare(url: string): Promise<vm.Module> {
    const { map } = this
    return this.#link(await this.graph.fetch(url), map)
  }

  async prepareInline(url: string, code: string, line?: number): Promise<vm.Module> {
    const { map } = this
    const source = await this.#sources.inline(url, code, line)
    if (isRefusal(source)) throw new Error(source.reason)
    return this.#link({ source, inline: { line } }, map)
  }

  /** The text of a classic script. */
  async textAt(url: string, charset?: string): Promise<string> {
    const resource = await this.#network.file(this.map.packageFor(url) ?? url)
    return decodeText(resource.bytes, charset)
  }

  runClassic(url: string, code: string): void {
    const { realm } = this.#scope
    const importer = this.#importerFor({ url, imports: new Map() })
    const covered = this.#sources.covered(realm, { url, code, isClassic: true, isInline: false })
    runClassic(realm, covered ?? { url, code }, importer)
  }

  /** The text of a script element. `line` is where it begins in the page, unless the game has made the element. */
  runInline(url: string, code: string, line?: number): void {
    const { realm } = this.#scope
    const importer = this.#importerFor({ url, imports: new Map() })
    const covered =
      line && this.#sources.covered(realm, { url, code: '\n'.repeat(line - 1) + code, isClassic: true, isInline: true })
    if (covered) runClassic(realm, covered, importer)
    else runClassic(realm, { url, code }, importer, line)
  }

  #importerFor(referrer: Referrer): Importer {
    return async (specifier) => {
      const url = resolveIn(this.map, specifier, referrer)
      const module = await this.#scope.loads
        .track(`import(${shown(url)})`, this.prepare(url), { url: String(url) })
        .catch((error: unknown) => {
          this.#network.failures.report(this.#asLoadError(url, error), 'script', { isAwaited: true })
          throw error
        })
      await module.evaluate()
      const all = (module.namespace as Record<string, Record<string, unknown>>)['*']
      return all ? this.#moduleWith(all) : module
    }
  }

  /** A file that does not compile or link has not loaded either. Code in a `blob:` or `data:` URL tests for features. */
  #asLoadError(url: string, error: unknown): unknown {
    if (error instanceof LoadError || !url.startsWith('http')) return error
    const { message, stack = '' } = error as Error
    const [place] = /(?<=\n {4}at )(?!node:|file:)\S+:\d+(?=:\d+$)/.exec(locate(stack, this.#sources)) ?? []
    return new LoadError(url, { reason: place ? `${message}, at ${place}` : message })
  }

  async #moduleWith(values: Record<string, unknown>): Promise<vm.Module> {
    const names = Object.keys(values)
    const fill = () => names.forEach((name) => module.setExport(name, values[name]))
    const module: vm.SyntheticModule = new vm.SyntheticModule(names, fill, { context: this.#scope.realm.global })
    await module.link(() => module)
    await module.evaluate()
    return module
  }

  async #link(unit: Unit, map: ImportMap): Promise<vm.Module> {
    await this.graph.complete(unit, map)
    const linked = this.#linking.then(async () => {
      const module = this.#moduleOf(unit, ['*'])
      if (module.status !== 'unlinked') return module
      const importers = new Set<vm.Module>()
      const linker = (specifier: string, referrer: vm.Module) => {
        importers.add(referrer)
        return this.#targets.get(referrer)!(specifier)
      }
      await module.link(linker).catch((error: Error) => {
        // Node wraps the error of a module that has failed before.
        throw error.cause ?? placed(error, unit.source.url)
      })
      importers.forEach(releaseImports)
      return module
    })
    this.#linking = linked.catch(() => {})
    return linked
  }

  #moduleOf(unit: Unit, names: string[]): vm.Module {
    if (unit.source.format === 'commonjs') return this.#facadeOf(unit, names)
    if (unit.module) return unit.module
    const { source, found } = unit
    const meta = { url: source.url, resolve: (specifier: string) => resolveIn(this.map, specifier, source) }
    const { realm } = this.#scope
    const shared = sharedCodeOf(source, realm.reuse !== undefined)
    unit.module = shared
      ? compileModule(realm, shared.facade, shared.metaFor(this.#scope))
      : compileModule(realm, this.#textOf(unit), meta, this.#importerFor(source))
    this.#targets.set(unit.module, (specifier) => {
      const target = found!.get(specifier) as Unit
      // The game could then run between the two files of three.
      if (!shared && isCoreOfThree(target.source)) spoil(realm)
      return this.#moduleOf(target, source.imports.get(specifier)!.names)
    })
    return unit.module
  }

  #textOf(unit: Unit): Pick<ModuleSource, 'url' | 'code'> {
    const source = withNamespaceValues(unit)
    const { inline } = unit
    if (inline && !inline.line) return source
    const script = { ...source, isClassic: false, isInline: inline !== undefined }
    return this.#sources.covered(this.#scope.realm, script) ?? source
  }

  #facadeOf(unit: Unit, names: string[]): vm.Module {
    const { realm } = this.#scope
    const key = `${unit.source.url} ${names.join()}`
    if (this.#facades.has(key)) return this.#facades.get(key)!
    const behind = modulesBehind(unit)
    const namespace = () => namespaceOf(exportsOf(unit, realm, ({ source }) => this.#importerFor(source)))
    const all = names.flatMap((name) => (name === '...' ? namesExportedBy(unit) : name))
    const facade = compileModule(realm, { url: unit.source.url, code: facadeText(all, behind) }, { namespace })
    this.#targets.set(facade, (index) => this.#moduleOf(behind[Number(index)], []))
    this.#facades.set(key, facade)
    return facade
  }
}
