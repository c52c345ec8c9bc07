import { AsyncLocalStorage } from 'node:async_hooks'
import { syncBuiltinESMExports } from 'node:module'

type Env = NodeJS.ProcessEnv

/** Each Vitest project loads the config again, and with it perhaps another copy of this module. */
const SHARED = Symbol.for('vitest-playthrough:env')
const shared: { before?: Env; scope?: AsyncLocalStorage<Env>; running: number } = ((globalThis as any)[SHARED] ??= {
  running: 0,
})

/** Call this before Vitest copies the config's `define` values and `.env.test` into the environment, as strings. */
export function rememberEnv(): void {
  shared.before ??= { ...process.env }
}

/**
 * Call this once Vitest is configured. What it returns gives the environment that `vite dev` would have: with what a
 * global setup has added since, and without what Vitest has.
 */
export function devEnvMaker(): () => Env {
  const configured = { ...process.env }
  const before = shared.before ?? configured
  return () => {
    const entries = Object.entries(process.env)
      .map(([name, value]) => [name, value === configured[name] ? before[name] : value] as const)
      .filter(([name, value]) => value !== undefined && !/^(TEST|VITEST(_.*)?)$/.test(name))
    return { ...Object.fromEntries(entries), NODE_ENV: 'development' }
  }
}

/** Until it ends, `work` and all that it starts see `env` as `process.env`. Vitest runs meanwhile, and still sees its own. */
export async function withEnv<T>(env: Env, work: () => Promise<T>): Promise<T> {
  const scope = (shared.scope ??= scopeProcessEnv())
  shared.running++
  try {
    return await scope.run(env, work)
  } finally {
    // While it is enabled, every promise of the process costs more.
    if (--shared.running === 0) scope.disable()
  }
}

function scopeProcessEnv(): AsyncLocalStorage<Env> {
  const scope = new AsyncLocalStorage<Env>()
  const real = process.env
  const current = () => scope.getStore() ?? real
  process.env = new Proxy(real, {
    get: (_, name) => Reflect.get(current(), name),
    set: (_, name, value) => Reflect.set(current(), name, String(value)),
    has: (_, name) => Reflect.has(current(), name),
    ownKeys: () => Reflect.ownKeys(current()),
    deleteProperty: (_, name) => Reflect.deleteProperty(current(), name),
    defineProperty: (_, name, descriptor) => Reflect.defineProperty(current(), name, descriptor),
    getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(current(), name),
  })
  // For `import { env } from 'node:process'`.
  syncBuiltinESMExports()
  return scope
}
