import { url as debuggerUrl } from 'node:inspector'
import { threadId, Worker } from 'node:worker_threads'
import { finalFailure, type Failure } from '../../../drivers/failure.ts'
import type { Run } from '../../../drivers/run.ts'
import { framesOf, inFrame, isOurs, placeOfFrame } from '../../../drivers/stack.ts'
import { oneLine, show } from '../../../text/wording.ts'
import { heartbeat } from '../../../page/clock/drain.ts'
import type { Backstop } from '../../host.ts'
import { watchdog, type Alarm, type Orders } from './watchdog.ts'

const DEFAULT_SECONDS = 20
/** Vite may be bundling a game's dependencies for the first time, on a busy machine. */
const PATIENCE_WITH_A_LOAD = 6

const limit = new Int32Array(new SharedArrayBuffer(4))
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
    const workerData: Orders = { heartbeat, limit, threadId }
    thread = new Worker(`(${String(watchdog)})()`, { eval: true, workerData, execArgv: [], env: {} })
    thread.on('message', (alarm: Alarm) => onAlarm?.(alarm)).unref()
  }
  let armed = 0
  let paused = false
  let waited = { beat: -1, times: 0 }

  onAlarm = (alarm) => {
    const run = runOf()
    if ('stack' in alarm) return onHang(endlessLoop(run, alarm.stack, allowed))
    if (alarm.beat !== heartbeat[0]) return
    waited = { beat: heartbeat[0] + 1, times: waited.beat === heartbeat[0] ? waited.times + 1 : 1 }
    heartbeat[0]++
    if (armed === 0) return
    const load = run?.page.awaitedLoad
    if (load && waited.times < PATIENCE_WITH_A_LOAD) return
    onHang(
      load
        ? finalFailure(
            'hang',
            `The load of ${oneLine(load)} has not ended after ${allowed * waited.times} s of real time.`,
          )
        : stuckPromise(allowed),
    )
  }

  const set = (change: number) => Atomics.store(limit, 0, (armed += change) > 0 && !paused ? allowed * 1000 : 0)
  return {
    arm() {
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

const HINT = 'PLAYTHROUGH_BACKSTOP sets the seconds allowed.'

function stuckPromise(allowed: number): Failure {
  return finalFailure(
    'hang',
    `Nothing has happened for ${allowed} s of real time: a promise that is being awaited never settles. Game time passes ` +
      `only in ticks, so wait for the game with game.tickUntil. ${HINT}`,
  )
}

function endlessLoop(run: Run | undefined, stack: string, allowed: number): Failure {
  const places = framesOf(run?.page.locateStack(stack) ?? stack).filter(
    (frame) => !isOurs(frame) && !/<anonymous>:|at async /.test(frame),
  )
  const heading = `One callback ran for ${allowed} s of real time and was stopped. Is it an endless loop? ${HINT}`
  return finalFailure('endless-loop', heading, {
    subject: places[0] && placeOfFrame(places[0]),
    details: places.slice(0, 4).map(inFrame),
    frames: run?.activity?.frames ?? [],
  })
}
