import { endTask } from '../clock/drain.ts'
import { Growth } from '../clock/growth.ts'
import type { Faults } from '../faults.ts'
import type { Asked, LateFiles } from './late.ts'

/** Work that takes real time, held back so that it reaches the game on the same tick in every run. */
export interface LoadQueue {
  readonly pending: number
  /** The load whose real work the page is waiting for at this moment. */
  readonly awaited: string | undefined
  /**
   * Settles as `work` does, but on the next tick and in the order of these calls, however long the work takes. The
   * clock stands still for it, so `work` must not wait for the game, a timer or another tracked load. `file` says that
   * the work is to get a file, which a slow network holds back for longer.
   */
  track<T>(label: string, work: Promise<T>, file?: Asked): Promise<T>
  /** A load that lands after all that keep the window's load event waiting. */
  trackLoadEvent(): Promise<void>
  /** How many files a slow network has yet to land. */
  readonly late: number
  /** Makes the load that is landing last until `work`, which may call the game, is done. Nothing else runs meanwhile. */
  hold(work: Promise<void>): void
  /** Lands the loads that were begun before now, each as a task of its own. */
  land(): Promise<void>
  clear(): void
}

interface Load {
  label: string
  /** Gives the function that lets the game have the result. */
  ended: Promise<() => void>
  isLate?: boolean
}

const MOST_LOADS = 4000

export function createLoadQueue(faults: Faults, lateFiles?: LateFiles): LoadQueue {
  const growth = new Growth(faults, MOST_LOADS)
  let waiting: Load[] = []
  let awaited: string | undefined
  let cleared = false
  let late = 0
  const held: Promise<void>[] = []

  function add(load: Load) {
    waiting.push(load)
    growth.asked(load.label)
  }

  return {
    get pending() {
      return waiting.length
    },
    get awaited() {
      return awaited
    },
    get late() {
      return late
    },
    trackLoadEvent: () =>
      new Promise((resolve) => {
        const arrive = () => add({ label: 'the load event', ended: Promise.resolve(resolve) })
        if (lateFiles) lateFiles.beforeLoadEvent(arrive)
        else arrive()
      }),
    track: (label, work, file) =>
      new Promise((resolve, reject) => {
        const ended = work.then(
          (value) => () => resolve(value),
          (error: unknown) => () => reject(error),
        )
        if (file && lateFiles?.delay(file, () => add({ label, ended, isLate: true }))) late++
        else add({ label, ended })
      }),
    hold: (work) => void held.push(work),
    async land() {
      const due = growth.hasRunAway(waiting.length) ? [] : waiting
      waiting = []
      for (const { label, ended, isLate } of due) {
        awaited = label
        const release = await ended
        awaited = undefined
        if (cleared) return
        if (isLate) late--
        release()
        await endTask()
        while (held.length > 0) await held.shift()!.then(endTask)
      }
    },
    clear() {
      cleared = true
      waiting = []
    },
  }
}
