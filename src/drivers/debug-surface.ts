import { didYouMean } from '../text/near-misses.ts'
import type { Run } from './run.ts'

/** An engine whose game returned `[state, debug]`. Each operation of `debug` takes the state first. */
export interface DebugEngine {
  readonly state: unknown
  readonly debug: unknown
  apply(transition: (state: any) => any): unknown
}
export type Readings<H> = 0 extends 1 & H
  ? any
  : H extends DebugEngine
    ? {
        [K in keyof H['debug']]: H['debug'][K] extends (state: any, ...args: infer A) => infer R
          ? (...args: A) => R
          : never
      }
    : unknown
export type Poses<H> = 0 extends 1 & H
  ? any
  : H extends DebugEngine
    ? {
        [
          K in keyof H['debug'] as H['debug'][K] extends (...args: any) => H['state'] ? K : never
        ]: H['debug'][K] extends (state: any, ...args: infer A) => unknown ? (...args: A) => void : never
      }
    : unknown

type Operation = (state: unknown, ...args: unknown[]) => unknown

/** `game.pose`: each operation of the engine's debug surface, applied to its state. */
export function createPoses(run: Run): unknown {
  return surface(run, 'pose', (name, engine, operation, args) => {
    run.bypass('pose', name)
    engine.apply((state: unknown) => {
      const next = operation(state, ...args)
      if (kindOf(next) === kindOf(state)) return next
      throw new Error(
        `game.pose.${name} returned ${kindOf(next)}, not the next state. Is it a reading? Use game.read.${name}.`,
      )
    })
  })
}

/** `game.read`: each operation, given the state, with its result returned. */
export function createReadings(run: Run): unknown {
  return surface(run, 'read', (_name, engine, operation, args) => operation(engine.state, ...args))
}

function surface(
  run: Run,
  driver: 'pose' | 'read',
  call: (name: string, engine: DebugEngine, operation: Operation, args: unknown[]) => unknown,
) {
  const invoke = (name: string, args: unknown[]) => {
    const engine = run.handle as Partial<DebugEngine> | null | undefined
    const lacks = (what: string) => new Error(`game.${driver}.${name} needs a debug surface, but ${what}.`)
    if (engine === undefined || engine === null) throw lacks('the game has no handle: give it `start` or `handle`')
    if (typeof engine.apply !== 'function') throw lacks('the handle is not an engine with `state`, `debug` and `apply`')
    const debug = engine.debug as Record<string, unknown> | null | undefined
    if (!debug) throw lacks(`the engine's \`debug\` is ${String(debug)}`)
    const names = operationsOf(debug)
    if (!names.includes(name)) {
      throw new Error(
        `game.${driver}.${name}: the debug surface has no such operation.${didYouMean(name, names)} It has: ${names.join(', ')}.`,
      )
    }
    return call(name, engine as DebugEngine, (debug[name] as Operation).bind(debug), args)
  }
  // `then` and `toJSON` are probed by `await` and by printers, and are no operations.
  return new Proxy(
    {},
    {
      get: (_, name) =>
        typeof name === 'symbol' || name === 'then' || name === 'toJSON'
          ? undefined
          : (...args: unknown[]) => run.look(() => invoke(name, args)),
    },
  )
}

/** Own functions, and the methods of a class. */
function operationsOf(debug: Record<string, unknown>): string[] {
  const names = new Set<string>()
  for (
    let at: object | null = debug;
    at && (at === debug || Object.getPrototypeOf(at));
    at = Object.getPrototypeOf(at)
  ) {
    for (const name of Object.getOwnPropertyNames(at)) names.add(name)
  }
  return [...names].filter((name) => name !== 'constructor' && typeof debug[name] === 'function')
}

function kindOf(value: unknown): string {
  if (value === undefined || value === null) return String(value)
  if (Array.isArray(value)) return 'an array'
  if (typeof (value as PromiseLike<unknown>).then === 'function') return 'a promise'
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`
}
