import type { Tab } from '../../tab.ts'

export interface PointerLock {
  readonly element: Element | null
  /** The player's way out. False if there was no lock. */
  escape(): boolean
  /** Ends it with no event and no cooling. False if there was no lock. */
  drop(): boolean
  /** Whether the player left a lock too lately for another to be granted. */
  isCooling(): boolean
}

/** Chromium refuses a lock for this long after the player has left one. */
const COOLDOWN_MS = 1250

const REFUSALS = {
  WrongDocumentError: 'Target Element removed from DOM',
  NotAllowedError: 'A user gesture is required to request Pointer Lock.',
  SecurityError: 'Pointer lock cannot be acquired immediately after the user has exited the lock.',
  // Chromium has no `unadjustedMovement` on Linux.
  NotSupportedError: 'The options asked for in this request are not supported on this platform.',
  UnknownError: 'A phone has no pointer to lock.',
}

const UNFOCUSED = 'The root document of this element is not valid for pointer lock.'

export function installPointerLock(tab: Tab, onRelease: () => void): PointerLock {
  const { window, document, clock, events, activation, faults, patch } = tab
  let holder: Element | null = null
  let leftByGame = false
  let escapedAt = -Infinity

  const isCooling = () => clock.now < escapedAt + COOLDOWN_MS
  const announce = (type: string) => events.fireNow(document, new window.Event(type))
  const later = (task: () => void) => clock.after(0, 'pointer lock', task)

  function end(byGame: boolean) {
    if (!holder) return false
    holder = null
    leftByGame = byGame
    onRelease()
    return true
  }

  function release(byGame: boolean) {
    if (end(byGame)) later(() => announce('pointerlockchange'))
  }

  function current() {
    if (holder && !holder.isConnected) release(true)
    return holder
  }

  function refusalOf(element: Element, options?: PointerLockOptions): keyof typeof REFUSALS | undefined {
    if (!element.isConnected || !document.hasFocus()) return 'WrongDocumentError'
    if (tab.options.touch) return 'UnknownError'
    if (!current() && !leftByGame && !document.fullscreenElement) {
      if (!activation.isActive) return 'NotAllowedError'
      if (isCooling()) return 'SecurityError'
    }
    return options?.unadjustedMovement ? 'NotSupportedError' : undefined
  }

  function grant(element: Element) {
    holder = element
  }

  patch(window.Element.prototype, {
    requestPointerLock(options?: PointerLockOptions) {
      const refusal = refusalOf(this, options)
      const message = refusal && (document.hasFocus() ? REFUSALS[refusal] : UNFOCUSED)
      if (refusal) faults.remark(`Pointer lock was refused: ${message}`)
      const outcome = new window.Promise<void>((resolve, reject) =>
        later(() => {
          if (refusal) reject(new window.DOMException(message, refusal))
          else resolve(grant(this))
          later(() => announce(refusal ? 'pointerlockerror' : 'pointerlockchange'))
        }),
      )
      // A game that is made for both asks on a phone too, and plays on without.
      if (tab.options.touch) outcome.catch(() => {})
      return outcome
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
    isCooling,
    drop: () => end(false),
    escape() {
      if (!current()) return false
      escapedAt = clock.now
      release(false)
      return true
    },
  }
}
