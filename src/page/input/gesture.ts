import type { Tab } from '../tab.ts'

/** User activation: what a key or a button lets the game do for a while. */
export interface Gesture {
  notify(): void
  /** Whether there was a recent gesture, which is now spent. */
  consume(): boolean
}

const TRANSIENT_MS = 5000

export function installGesture({ activation, clock }: Tab): Gesture {
  let until = -Infinity
  Object.defineProperty(activation, 'isActive', { get: () => clock.now < until, enumerable: true })
  return {
    notify() {
      activation.hasBeenActive = true
      until = clock.now + TRANSIENT_MS
    },
    consume() {
      const was = activation.isActive
      until = -Infinity
      return was
    },
  }
}
