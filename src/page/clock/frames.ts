import type { Faults } from '../faults.ts'
import type { Realm } from '../realm/realm.ts'
import type { Clock } from './clock.ts'
import { endTask } from './drain.ts'
import { Growth } from './growth.ts'

export interface Frames {
  /** Whether an animation frame callback is waiting. */
  readonly wanted: boolean
  readonly growth: Growth
  /** Runs the animation frame callbacks, then the idle ones, that were asked for before now. */
  run(): Promise<void>
  clear(): void
}

/** Work takes no game time, so each look at an idle deadline costs this much, and a loop that watches it ends. */
const IDLE_LOOK_MS = 0.1
const MOST_CALLBACKS = 20_000

export function installFrames(realm: Realm, clock: Clock, faults: Faults, fps: number): Frames {
  const frames = new Map<number, FrameRequestCallback>()
  const idlers = new Map<number, IdleRequestCallback>()
  const growth = new Growth(faults, MOST_CALLBACKS)
  let lastId = 0

  function request<Callback>(waiting: Map<number, Callback>, name: string, callback: Callback) {
    if (typeof callback !== 'function') throw new TypeError(`${name}: parameter 1 is not a function.`)
    waiting.set(++lastId, callback)
    growth.asked(name)
    return lastId
  }

  realm.expose({
    requestAnimationFrame: (callback: FrameRequestCallback) => request(frames, 'requestAnimationFrame', callback),
    cancelAnimationFrame: (id: number) => void frames.delete(id),
    requestIdleCallback: (callback: IdleRequestCallback) => request(idlers, 'requestIdleCallback', callback),
    cancelIdleCallback: (id: number) => void idlers.delete(id),
  })

  async function idle() {
    const last = lastId
    let left = 1000 / fps
    const deadline = { didTimeout: false, timeRemaining: () => Math.max(0, (left -= IDLE_LOOK_MS)) }
    for (const [id, callback] of idlers) {
      if (id > last || left <= 0) break
      idlers.delete(id)
      faults.guard('an idle callback', () => callback(deadline))
      await endTask()
    }
  }

  function clear() {
    frames.clear()
    idlers.clear()
  }

  return {
    growth,
    clear,
    get wanted() {
      return frames.size > 0
    },
    async run() {
      if (growth.hasRunAway(frames.size + idlers.size)) clear()
      const last = lastId
      const stamp = clock.now
      // Even with no callback the loop must turn, or Node would never report a rejection.
      if (frames.size === 0) await endTask()
      for (const [id, callback] of frames) {
        if (id > last) break
        frames.delete(id)
        faults.guard('an animation frame', () => callback(stamp))
        await endTask()
      }
      if (idlers.size > 0) await idle()
    },
  }
}
