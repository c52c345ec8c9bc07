import type vm from 'node:vm'
import { LoadError, shown } from '../loads/failures.ts'
import { isRefusal, type ModuleSource, type Refusal } from '../../server/protocol.ts'
import { urlOf, type ImportMap } from './import-map.ts'
import type { Sources } from './sources.ts'

/** One module of one realm. */
export interface Unit {
  readonly source: ModuleSource
  /** For a module that is a script element's text: the line of the page on which it begins, if it is in the markup. */
  readonly inline?: { line?: number }
  /** What each specifier has led to, or why it has not. */
  targets?: Promise<Map<string, Unit | Error>>
  /** The same, once it is known. */
  found?: Map<string, Unit | Error>
  module?: vm.Module
  commonJs?: { exports: any }
}

/** The message has the place. The stack would have only the loader's own. */
const unplaced = (error: Error) => Object.assign(error, { stack: String(error) })

export function resolveIn(
  map: ImportMap,
  specifier: string,
  { url, imports, ignoresImportMap }: Pick<ModuleSource, 'url' | 'imports' | 'ignoresImportMap'>,
): string {
  const byVite = imports.get(specifier)?.url
  const mapped = ignoresImportMap && byVite ? map.packageFor(specifier) : map.resolve(specifier, url)
  const resolved = mapped ?? byVite ?? urlOf(specifier, url)
  if (resolved) return resolved
  const name = /^(@[\w.-]+\/)?\w[\w.-]*/.exec(specifier)?.[0]
  const advice = name ? ` If it is a package, run: npm install ${name}` : ''
  throw unplaced(
    new TypeError(`Failed to resolve module specifier ${JSON.stringify(specifier)} in ${shown(url)}.${advice}`),
  )
}

/** Fetches a realm's modules, each once. */
export class Graph {
  /** By their own URLs. */
  readonly units = new Map<string, Unit>()
  readonly #asked = new Map<string, Promise<Unit | Refusal>>()
  readonly #sources: Sources

  constructor(sources: Sources) {
    this.#sources = sources
  }

  async fetch(url: string, importer?: Unit): Promise<Unit> {
    if (!this.#asked.has(url))
      this.#asked.set(
        url,
        this.#sources.at(url).then((source) => this.#unitOf(source)),
      )
    const unit = await this.#asked.get(url)!
    if (!isRefusal(unit)) return unit
    if (unit.refused === 'broken') throw unplaced(new SyntaxError(unit.reason))
    throw new LoadError(url, unit, importer?.source.file)
  }

  /** Fetches all that the unit needs. Of several failures it throws the first as written, not the first to arrive. */
  async complete(root: Unit, map: ImportMap): Promise<void> {
    const reached = new Set<Unit>()
    const reach = async (unit: Unit): Promise<void> => {
      if (reached.has(unit)) return
      reached.add(unit)
      unit.found = await (unit.targets ??= this.#targetsOf(unit, map))
      await Promise.all([...unit.found.values()].filter((target) => 'source' in target).map(reach))
    }
    await reach(root)

    const ordered = new Set([root])
    for (const { source, found } of ordered) {
      for (const target of found!.values()) {
        if ('source' in target) ordered.add(target)
        // A `require` may be optional, so it fails only if it is called.
        else if (source.format === 'module') throw target
      }
    }
  }

  async #targetsOf(unit: Unit, map: ImportMap) {
    const target = async (specifier: string) => this.fetch(resolveIn(map, specifier, unit.source), unit)
    const needed = [...unit.source.imports].filter(([, { eager }]) => eager)
    const entries = needed.map(async ([name]) => [name, await target(name).catch((error: Error) => error)] as const)
    return new Map(await Promise.all(entries))
  }

  #unitOf(source: ModuleSource | Refusal): Unit | Refusal {
    if (isRefusal(source)) return source
    if (!this.units.has(source.url)) this.units.set(source.url, { source })
    return this.units.get(source.url)!
  }
}
