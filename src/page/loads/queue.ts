import { endTask } from '../clock/drain.ts'
import { Growth } from '../clock/growth.ts'
import type { Faults } from '../faults.ts'

/** Work that takes real time, held back so that it reaches the game on the same tick in every run. */
export interface LoadQueue {
  readonly pending: number
  /** The load whose real work the page is waiting for at this moment. */
  readonly awaited: string | undefined
  /**
   * Settles as `work` does, but on the next tick and in the order of these calls, however long the work takes. The
   * clock stands still for it, so `work` must not wait for the game, a timer or another tracked load.
   */
  track<T>(label: string, work: Promise<T>): Promise<T>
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
}

const MOST_LOADS = 4000

export function createLoadQueue(faults: Faults): LoadQueue {
  const growth = new Growth(faults, MOST_LOADS)
  let waiting: Load[] = []
  let awaited: string | undefined
  let cleared = false
  const held: Promise<void>[] = []
  return {
    get pending() {
      return waiting.length
    },
    get awaited() {
      return awaited
    },
    track: (label, work) =>
      new Promise((resolve, reject) => {
        const ended = work.then(
          (value) => () => resolve(value),
          (error: unknown) => () => reject(error),
        )
        waiting.push({ label, ended })
        growth.asked(label)
      }),
    hold: (work) => void held.push(work),
    async land() {
      const due = growth.hasRunAway(waiting.length) ? [] : waiting
      waiting = []
      for (const { label, ended } of due) {
        awaited = label
        const release = await ended
        awaited = undefined
        if (cleared) return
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
