import type { Realm } from '../realm/realm.ts'
import type { ModuleSource } from '../../server/protocol.ts'
import { compileCommonJs, type Importer } from './compile.ts'
import type { Unit } from './graph.ts'

/** Runs a CommonJS unit, once, and gives its exports. The ES modules that it requires have run before. */
export function exportsOf(unit: Unit, realm: Realm, importerOf: (unit: Unit) => Importer): any {
  if (unit.commonJs) return unit.commonJs.exports
  function require(specifier: string): unknown {
    const target = unit.found!.get(specifier) ?? new Error(`Dynamic require of "${specifier}" is not supported`)
    if (!('source' in target)) throw target
    if (target.source.format === 'commonjs') return exportsOf(target, realm, importerOf)
    const namespace = target.module!.namespace as { default?: unknown }
    return target.source.file.endsWith('.json') ? namespace.default : { __esModule: true, ...namespace }
  }
  const module = (unit.commonJs = { exports: new realm.global.Object() })
  compileCommonJs(realm, unit.source, importerOf(unit)).call(module.exports, module, module.exports, require)
  return module.exports
}

/** CommonJS exports as a bundler shows them to an ES module. */
export function namespaceOf(exports: any): Record<string, unknown> {
  const value: unknown = exports?.__esModule && 'default' in exports ? exports.default : exports
  const namespace = Object.create(Object(exports) === exports ? exports : null) as object
  const names = Object(exports) === exports ? Object.keys(exports) : []
  for (const name of names)
    Object.defineProperty(namespace, name, { get: () => exports[name], enumerable: true, configurable: true })
  return Object.defineProperty(namespace, 'default', { value, enumerable: true }) as Record<string, unknown>
}

/** The ES modules that a CommonJS unit may require, itself or through others of its kind. */
export function modulesBehind(root: Unit): Unit[] {
  const reached = new Set([root])
  for (const { source, found } of reached) {
    if (source.format === 'commonjs') for (const target of found!.values()) if ('source' in target) reached.add(target)
  }
  return [...reached].filter(({ source }) => source.format === 'module')
}

/** The names that `export *` takes from a CommonJS unit. */
export function namesExportedBy(root: Unit): string[] {
  const reached = new Set([root])
  for (const { source, found } of reached) {
    for (const specifier of source.exported?.reexports ?? []) {
      const target = found!.get(specifier)
      if (target && 'source' in target) reached.add(target)
    }
  }
  return [...reached].flatMap(({ source }) => source.exported?.exports ?? [])
}

/** An ES module that runs the modules `behind`, then exports `names` from what `import.meta.namespace()` gives. */
export function facadeText(names: string[], behind: Unit[]): string {
  const exported = [...new Set(['default', ...names])].map((name, index) => {
    const value = name === '*' ? 'all' : `all[${JSON.stringify(name)}]`
    return `const $${index} = ${value}; export { $${index} as ${JSON.stringify(name)} }`
  })
  return [...behind.map((_, index) => `import '${index}'`), 'const all = import.meta.namespace()', ...exported].join(
    '\n',
  )
}

export const NAMESPACE_IMPORT = /\*\s*as\s+([\p{ID_Continue}$]+)\s+from\s*(["'])(.*?)\2/gu

/** A true namespace has its names before it runs, and CommonJS does not. So `* as x` becomes an import of a value. */
export function withNamespaceValues({ source, found }: Unit): ModuleSource {
  const isCommonJs = (specifier: string) => (found!.get(specifier) as Unit | undefined)?.source.format === 'commonjs'
  if (![...source.imports].some(([specifier, { names }]) => names.includes('*') && isCommonJs(specifier))) return source
  const code = source.code.replace(NAMESPACE_IMPORT, (whole, name: string, quote: string, specifier: string) =>
    isCommonJs(specifier) ? `{"*"as ${name}}from${quote}${specifier}${quote}` : whole,
  )
  return { ...source, code }
}
