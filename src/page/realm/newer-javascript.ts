import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { compileFunction, isContext } from 'node:vm'
import { coreJsFolder } from './core-js-folder.ts'
import MODULES from './newer-javascript.json' with { type: 'json' }

type Global = Record<string, any>

/** The modules that have run are kept on the global, so that a realm which is put back as it was forgets them. */
const LOADED = Symbol('core-js')

const sources = new Map<string, string>()

/** Runs modules of core-js in a realm. */
function createLoader(global: Global): (name: string) => void {
  const parsingContext = isContext(global) ? global : undefined

  function load(file: string): unknown {
    if (!Object.hasOwn(global, LOADED)) Object.defineProperty(global, LOADED, { value: new Map(), configurable: true })
    const modules = Reflect.get(global, LOADED) as Map<string, { exports: unknown }>
    if (!modules.has(file)) {
      const module = { exports: {} }
      modules.set(file, module)
      if (!sources.has(file)) sources.set(file, readFileSync(file, 'utf8'))
      const run = compileFunction(sources.get(file)!, ['module', 'exports', 'require'], {
        filename: file,
        parsingContext,
      })
      run(module, module.exports, (path: string) => load(join(dirname(file), `${path}.js`)))
    }
    return modules.get(file)!.exports
  }

  return (name) => {
    const {
      Math: math,
      Function: { prototype: functions },
    } = global
    const [{ random }, { toString }] = [math, functions]
    // core-js draws a number to name its keys, which must not come from the game's stream, and wraps `toString`.
    math.random = () => 0.5
    try {
      load(join(coreJsFolder(), 'modules', `${name}.js`))
    } finally {
      math.random = random
      functions.toString = toString
    }
  }
}

function ownerAt(global: Global, path: string): Global {
  if (path === 'Iterator.prototype') return Object.getPrototypeOf(Object.getPrototypeOf(new global.Array().values()))
  return path.split('.').reduce((owner, name) => owner[name], global)
}

/**
 * Adds the built-ins that Chromium has and this version of Node lacks. Each is an accessor until it is first read, so a
 * game that uses none loads nothing. Returns the function that takes them away.
 */
export function installNewerJavaScript(global: Global): () => void {
  const load = createLoader(global)
  const added: [object, PropertyKey][] = [[global, LOADED]]

  function offer(path: string) {
    const owner = ownerAt(global, path)
    for (const [name, module] of Object.entries(MODULES[path as keyof typeof MODULES])) {
      if (name in owner) continue
      added.push([owner, name])
      Object.defineProperty(owner, name, {
        configurable: true,
        get() {
          delete owner[name]
          load(module)
          if (name === 'Iterator') offer(name)
          return Reflect.get(owner, name, this)
        },
        set(value: unknown) {
          Object.defineProperty(this, name, { value, writable: true, configurable: true, enumerable: this !== owner })
        },
      })
    }
  }

  // WebAssembly's glue reads these as it loads, and once they are defined nothing takes them away.
  for (const name of ['dispose', 'asyncDispose']) {
    if (!(name in global.Symbol)) Object.defineProperty(global.Symbol, name, { value: Symbol(`Symbol.${name}`) })
  }
  const hasIterator = 'Iterator' in global
  for (const path of Object.keys(MODULES)) if (path !== 'Iterator' || hasIterator) offer(path)
  return () => added.forEach(([owner, name]) => Reflect.deleteProperty(owner, name))
}
