import type { Tab } from '../tab.ts'

export interface PointerLock {
  readonly element: Element | null
  /** The player's way out. False if there was no lock. */
  escape(): boolean
}

/** Chromium refuses a lock for this long after the player has left one. */
const COOLDOWN_MS = 1250

export function installPointerLock(tab: Tab): PointerLock {
  const { window, document, clock, events, activation, patch } = tab
  let holder: Element | null = null
  let leftByGame = false
  let escapedAt = -Infinity

  const announce = (type: string) => events.fireNow(document, new window.Event(type, { bubbles: true }))
  const later = (task: () => void) => clock.after(0, 'pointer lock', task)

  function release(byGame: boolean) {
    if (!holder) return
    holder = null
    leftByGame = byGame
    later(() => announce('pointerlockchange'))
  }

  function current() {
    if (holder && !holder.isConnected) release(true)
    return holder
  }

  function refusalOf(element: Element): [message: string, name: string] | undefined {
    if (!element.isConnected) return ['Target Element removed from DOM', 'WrongDocumentError']
    if (current() || leftByGame || document.fullscreenElement) return undefined
    if (!activation.isActive) return ['A user gesture is required to request Pointer Lock.', 'NotAllowedError']
    if (clock.now >= escapedAt + COOLDOWN_MS) return undefined
    return ['Pointer lock cannot be acquired immediately after the user has exited the lock.', 'SecurityError']
  }

  patch(window.Element.prototype, {
    requestPointerLock() {
      const refusal = refusalOf(this)
      return new window.Promise<void>((resolve, reject) =>
        later(() => {
          if (refusal) reject(new window.DOMException(...refusal))
          else {
            holder = this
            resolve()
          }
          later(() => announce(refusal ? 'pointerlockerror' : 'pointerlockchange'))
        }),
      )
    },
  })
  patch(document, {
    get pointerLockElement() {
      return current()
    },
    exitPointerLock: () => release(true),
  })

  return {
    get element() {
      return current()
    },
    escape() {
      if (!current()) return false
      escapedAt = clock.now
      release(false)
      return true
    },
  }
}
