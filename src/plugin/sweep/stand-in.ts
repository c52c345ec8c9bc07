import { setTimeout as sleep } from 'node:timers/promises'
import * as vitest from 'vitest'
import { equalAcrossRealms } from '../equality.ts'
import { collectBeats, type Script } from '../../beats/script.ts'
import type { GameDefinition } from '../../drivers/game.ts'
import { defineGame } from '../../session/definition.ts'
import type { Collected, Hooks, Setting } from '../../sweep/protocol.ts'
import { imitateWorkerState } from '../vitest-internals.ts'
import { STAND_INS } from './stand-in-ids.ts'

/** What `test.globals` puts on the global object. */
export const GLOBALS = [
  'expect',
  'assert',
  'vi',
  'describe',
  'suite',
  'test',
  'it',
  'beforeAll',
  'afterAll',
  'beforeEach',
  'afterEach',
]

const noHooks = (): Hooks => ({ beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] })

/** There is no Vitest runner in a sweep, or in Chromium. These take the place of the two packages in a playthrough file. */
export function createStandIns({ provided }: Pick<Setting, 'provided'>): {
  collected: Collected
  modules: Record<string, object>
} {
  imitateWorkerState(provided)
  if (!testerAdded) vitest.expect.addEqualityTesters([equalAcrossRealms])
  testerAdded = true

  const collected: Collected = {
    playthroughs: [],
    tests: 0,
    softErrors: [],
    countAssertions: () => vitest.expect.getState().assertionCalls,
  }
  let hooks = [noHooks()]
  const hook = (kind: keyof Hooks) => (run: () => unknown) => void hooks.at(-1)![kind].push(run)
  const test = declarer(() => collected.tests++)
  const describe = declarer((body) => {
    hooks = [...hooks, noHooks()]
    if (body() instanceof Promise) throw unsupported('An async describe')
    hooks = hooks.slice(0, -1)
  })
  const playthrough = (name: string, definition: GameDefinition<unknown>, script: (script: Script<unknown>) => void) =>
    void collected.playthroughs.push({ name, definition, beats: collectBeats(name, script), hooks })
  const boot = () => Promise.reject(unsupported('boot()'))

  const runner = Object.fromEntries(Object.keys(hooks[0]).map((kind) => [kind, hook(kind as keyof Hooks)]))
  const modules = {
    [STAND_INS.vitest]: {
      ...vitest,
      ...runner,
      test,
      it: test,
      describe,
      suite: describe,
      expect: expectFor(collected),
    },
    [STAND_INS['vitest-playthrough']]: { playthrough, defineGame, boot },
  }
  return { collected, modules }
}

let testerAdded = false

const unsupported = (what: string) =>
  new Error(
    `${what} needs Vitest's runner, and cannot be used in a sweep or a replay. For many seeds, use PLAYTHROUGH_SEED=1..200 with vitest run.`,
  )

/** `test` or `describe`, with their chains. */
function declarer(declare: (body: () => unknown) => unknown, skipped = false): unknown {
  const bodyOf = (args: unknown[]) => args.slice(1).find((arg) => typeof arg === 'function') as Function | undefined
  const call = (args: unknown[], given: unknown[] = []) => {
    const body = bodyOf(args)
    if (body && !skipped) declare(() => body(...given))
  }
  const table =
    (spread: boolean) =>
    (rows: unknown[]) =>
    (...args: unknown[]) => {
      for (const row of rows) call(args, spread && Array.isArray(row) ? row : [row])
    }
  return new Proxy((...args: unknown[]) => call(args), {
    get(_, chain) {
      if (chain === 'each' || chain === 'for') return table(chain === 'each')
      if (chain === 'skipIf' || chain === 'runIf')
        return (on: unknown) => declarer(declare, skipped || Boolean(on) === (chain === 'skipIf'))
      if (chain === 'extend') return () => declarer(declare, skipped)
      return declarer(declare, skipped || chain === 'skip' || chain === 'todo')
    },
  })
}

/** Follows a chain such as `.not.toBe(1)`, and hands `run` the way to apply it to an assertion. */
function chained(run: (apply: (assertion: any) => unknown) => unknown, path: string[] = []): unknown {
  return new Proxy(() => {}, {
    get: (_, key) => (typeof key === 'string' && key !== 'then' ? chained(run, [...path, key]) : undefined),
    apply: (_, __, args) =>
      run((assertion) => {
        const owner = path.slice(0, -1).reduce((link, key) => link[key], assertion)
        return owner[path.at(-1)!](...args)
      }),
  })
}

function expectFor({ softErrors }: Collected) {
  const { expect } = vitest
  const keep = (error: unknown) => void softErrors.push(error as Error)
  const soft = (value: unknown, message?: string) =>
    chained((apply) => {
      try {
        const result = apply(expect(value, message))
        return typeof (result as Promise<unknown> | undefined)?.then === 'function'
          ? Promise.resolve(result).catch(keep)
          : result
      } catch (error) {
        return keep(error)
      }
    })
  const poll = (
    read: () => unknown,
    { interval = 50, timeout = 1000, message }: { interval?: number; timeout?: number; message?: string } = {},
  ) =>
    chained(async (apply) => {
      for (let waited = 0; ; waited += interval, await sleep(interval)) {
        try {
          return await apply(expect(await read(), message))
        } catch (error) {
          if (waited >= timeout) throw error
        }
      }
    })
  const own: Record<string | symbol, unknown> = { soft, poll }
  return new Proxy(expect, { get: (target, key) => (Object.hasOwn(own, key) ? own[key] : Reflect.get(target, key)) })
}
