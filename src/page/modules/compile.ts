import vm from 'node:vm'
import { shown } from '../loads/failures.ts'
import { spoil, type Realm } from '../realm/realm.ts'
import { decoded } from '../../server/text.ts'

export type Importer = (specifier: string) => Promise<vm.Module>

interface Text {
  url: string
  code: string
  importsLater?: boolean
}

/** Below this length, compiling again is as quick as reading V8's cache. */
const WORTH_CACHING = 20_000
const compiled = new WeakMap<Text, Buffer>()

/** Gives a syntax error the file and line that V8 leaves out of its message and its stack. */
export function placed(error: unknown, url: string): unknown {
  const thrown = error as Error
  if (thrown?.name !== 'SyntaxError') return error
  try {
    vm.runInNewContext('throw error', { error })
  } catch {
    // Node knows the place, and writes it at the top of the stack when the error passes through a script.
  }
  const [, file = url, line = 1] = /^(\w+:\S+):(\d+)\n/.exec(thrown.stack ?? '') ?? []
  thrown.message += ` (${decoded(shown(file.replace(/#.*/s, '')))})`
  thrown.stack = `SyntaxError: ${thrown.message}\n    at ${file}:${line}:1`
  return thrown
}

/** Without Node's warning, at the first module, that the feature is experimental. */
function quietly<T>(make: () => T): T {
  const emitWarning = Reflect.get(process, 'emitWarning')
  process.emitWarning = () => {}
  try {
    return make()
  } finally {
    process.emitWarning = emitWarning
  }
}

export function compileModule(realm: Realm, text: Text, meta: object, importer?: Importer): vm.SourceTextModule {
  if (!vm.SourceTextModule) {
    throw new Error(
      "A page's modules need Node's --experimental-vm-modules. The plugin sets it: add `playthroughs()` to the root Vitest config.",
    )
  }
  try {
    const module = quietly(
      () =>
        new vm.SourceTextModule(text.code, {
          context: realm.global,
          identifier: text.url,
          cachedData: compiled.get(text),
          initializeImportMeta: (target) => void Object.assign(target, meta),
          importModuleDynamically: importer,
        }),
    )
    // Code that comes from the cache has lost its `import()` callback.
    if (text.code.length > WORTH_CACHING && !compiled.has(text) && !text.importsLater) {
      compiled.set(text, (module as unknown as { createCachedData(): Buffer }).createCachedData())
    }
    return module
  } catch (error) {
    // Cached code is refused once a V8 flag has changed.
    if (compiled.delete(text)) return compileModule(realm, text, meta, importer)
    throw placed(error, text.url)
  }
}

/**
 * Node 20 holds on to what a module imports until that module itself is instantiated, and linking instantiates only
 * the root. Those handles would keep the realm for ever. Instantiating a linked module does nothing but drop them.
 */
export function releaseImports(module: vm.Module): void {
  if (!process.version.startsWith('v20.') || module.status !== 'linked') return
  const key = Object.getOwnPropertySymbols(module).find(({ description }) => description === 'kWrap')!
  ;(Reflect.get(module, key) as { instantiate(): void }).instantiate()
}

/** Runs a classic script, whose first line is line `line` of the file at its URL. */
export function runClassic(realm: Realm, { url, code }: Text, importer: Importer, line = 1): void {
  let script
  try {
    script = new vm.Script(code, { filename: url, lineOffset: line - 1, importModuleDynamically: importer })
  } catch (error) {
    throw placed(error, url)
  }
  // Nothing takes such a declaration out of a realm again, or even lists it. The server puts Vite's own script in a block.
  if (/\b(const|let|class)\b/.test(code) && !url.endsWith('/@vite/env')) spoil(realm)
  script.runInContext(realm.global, { displayErrors: false })
}

export function compileCommonJs(realm: Realm, { url, code }: Text, importer: Importer): Function {
  try {
    const options = { parsingContext: realm.global, filename: url, importModuleDynamically: importer }
    return vm.compileFunction(code, ['module', 'exports', 'require'], options)
  } catch (error) {
    throw placed(error, url)
  }
}
