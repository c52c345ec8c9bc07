import { prolongTask } from '../../portable/drain.ts'
import { wrap, type Frame } from '../frame.ts'
import { eventOn, realNow, sleep } from '../real-time.ts'

const COOLDOWN_MS = 1250
/** Chromium refuses a page that asks more often than this in real time, in which a fast run may hold minutes of play. */
const RATE = { requests: 3, milliseconds: 2100 }
const ANSWER_MS = 2000

/** Shared by the frames of one tab. */
const requestTimes: number[] = []

export interface PointerLock {
  /** The player's way out. False if there was no lock. */
  escape(): boolean
  isCooling(): boolean
}

/** The lock is Chromium's own. The clock waits until it has been granted, refused or ended. */
export function watchPointerLock({ window, document, clock, faults, options }: Frame): PointerLock {
  let escapedAt = -Infinity
  const change = () => Promise.race([eventOn(document, 'pointerlockchange', 'pointerlockerror'), sleep(ANSWER_MS)])

  async function request(native: () => Promise<void>) {
    const wait = (requestTimes.at(-RATE.requests) ?? -Infinity) + RATE.milliseconds - realNow()
    if (wait > 0) await sleep(wait)
    requestTimes.push(realNow())
    const changed = change()
    try {
      await native()
    } finally {
      prolongTask(changed)
    }
  }

  wrap<Element>(window.Element.prototype, 'requestPointerLock', function (native, ...args) {
    if (document.pointerLockElement === this) return window.Promise.resolve()
    const asked = request(() => native(...args))
    prolongTask(asked.catch((error: Error) => faults.remark(`Pointer lock was refused: ${error.message}`)))
    const outcome = window.Promise.resolve(asked)
    // A game that is made for both asks on a phone too, and plays on without.
    if (options.touch) outcome.catch(() => {})
    return outcome
  })
  wrap(window.Document.prototype, 'exitPointerLock', (native) => {
    if (document.pointerLockElement) prolongTask(change())
    native()
  })

  return {
    isCooling: () => clock.now < escapedAt + COOLDOWN_MS,
    escape() {
      if (!document.pointerLockElement) return false
      escapedAt = clock.now
      document.exitPointerLock()
      return true
    },
  }
}
