import { url as debuggerUrl } from 'node:inspector'
import { threadId, Worker } from 'node:worker_threads'
import type { Failure } from '../../../drivers/failure.ts'
import type { Run } from '../../../drivers/run.ts'
import { show } from '../../../text/wording.ts'
import { heartbeat } from '../../../page/clock/drain.ts'
import type { Backstop } from '../../host.ts'
import { endlessLoop, outOfMemory, silentRoute, stuckLoad, stuckPromise } from './failures.ts'
import { MemoryBudget } from './memory.ts'
import { watchdog, type Alarm, type Orders } from './watchdog.ts'

const DEFAULT_SECONDS = 20
/** Vite may be bundling a game's dependencies for the first time, on a busy machine. */
const PATIENCE_WITH_A_LOAD = 6
/** A route has no such excuse. */
const PATIENCE_WITH_A_ROUTE = 0.75
/** Typed arrays that are never written to do not make the process grow, so memory is also looked at this often. */
const MEMORY_TICKS = 10

/** `process` emits this, from within a long callback, for as long as that is at work. */
export const BUSY_EVENT = 'playthrough:busy'

const limit = new Int32Array(new SharedArrayBuffer(4))
const memoryLimits = new Int32Array(new SharedArrayBuffer(8))
const stopping = new Int32Array(new SharedArrayBuffer(4))
let thread: Worker | undefined
let onAlarm: ((alarm: Alarm) => void) | undefined

export function secondsAllowed(): number {
  const text = process.env.PLAYTHROUGH_BACKSTOP
  // A breakpoint looks just like a hang.
  if (!text) return debuggerUrl() ? 0 : DEFAULT_SECONDS
  if (/^\d{1,6}(\.\d+)?$/.test(text)) return Number(text)
  throw new Error(`PLAYTHROUGH_BACKSTOP is a number of seconds, or 0 for none, not ${show(text)}.`)
}

/** Call this before the page's globals are in place. */
export function startBackstop(runOf: () => Run | undefined, onHang: (failure: Failure) => void): Backstop {
  const allowed = secondsAllowed()
  if (!thread && allowed > 0) {
    const workerData: Orders = {
      heartbeat,
      limit,
      memoryLimits,
      stopping,
      routeShare: PATIENCE_WITH_A_ROUTE,
      busyEvent: BUSY_EVENT,
      threadId,
    }
    thread = new Worker(`(${String(watchdog)})()`, { eval: true, workerData, execArgv: [], env: {} })
    thread.on('message', (alarm: Alarm) => {
      if (alarm.kind === 'stopped') Atomics.store(stopping, 0, 0)
      onAlarm?.(alarm)
    })
    thread.unref()
  }
  let armed = 0
  let paused = false
  let waited = { beat: -1, times: 0 }

  const budget = new MemoryBudget()
  let watched: Run | undefined

  function checkMemory(): Failure | undefined {
    // The alarm that is on its way can name the callback.
    if (Atomics.load(stopping, 0) === 1) return undefined
    const excess = budget.excess()
    const { heap, buffers } = budget.limitsForCallback()
    memoryLimits.set([heap, buffers])
    return excess && outOfMemory(runOf(), excess)
  }

  function watchTicks() {
    if (watched) return
    const run = (watched = runOf())
    const onTick = () => {
      const failure = run!.frame % MEMORY_TICKS === 0 && checkMemory()
      if (failure) throw failure
    }
    run?.events.on('tick', onTick)
    run?.events.on('loadingTick', onTick)
    checkMemory()
  }

  /** The thread has answered, so it is waiting for something. */
  function checkWait(beat: number): Failure | undefined {
    if (beat !== heartbeat[0]) return undefined
    waited = { beat: heartbeat[0] + 1, times: waited.beat === heartbeat[0] ? waited.times + 1 : 1 }
    heartbeat[0]++
    if (armed === 0) return undefined
    const awaitedLoad = runOf()?.page.awaitedLoad
    if (!awaitedLoad) return stuckPromise(allowed)
    return waited.times < PATIENCE_WITH_A_LOAD ? undefined : stuckLoad(awaitedLoad, allowed * waited.times)
  }

  function checkRoute(beat: number): Failure | undefined {
    const { awaitedLoad, awaitedRoute } = runOf()?.page ?? {}
    if (beat !== heartbeat[0] || armed === 0 || !awaitedLoad || !awaitedRoute) return undefined
    return silentRoute(awaitedRoute, allowed * PATIENCE_WITH_A_ROUTE)
  }

  function failureFor(alarm: Alarm): Failure | undefined {
    if (alarm.kind === 'slow') return checkRoute(alarm.beat)
    if (alarm.kind === 'still') return checkWait(alarm.beat)
    if (alarm.kind === 'grown') return armed > 0 && !paused && !runOf()?.ended ? checkMemory() : undefined
    return alarm.memory ? outOfMemory(runOf(), alarm.memory, alarm.stack) : endlessLoop(runOf(), alarm.stack, allowed)
  }

  onAlarm = (alarm) => {
    const failure = failureFor(alarm)
    if (failure) onHang(failure)
  }

  const set = (change: number) => Atomics.store(limit, 0, (armed += change) > 0 && !paused ? allowed * 1000 : 0)
  return {
    arm() {
      watchTicks()
      set(1)
      heartbeat[0]++
      return () => void set(-1)
    },
    pause() {
      const turn = (away: boolean) => {
        paused = away
        set(0)
        heartbeat[0]++
      }
      turn(true)
      return () => turn(false)
    },
    close() {
      set(-Infinity)
      onAlarm = undefined
    },
  }
}
