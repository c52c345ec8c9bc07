import { prolongTask } from '../portable/drain.ts'
import { wrap, type Frame } from './frame.ts'
import { realFrame } from './real-time.ts'

/** Puts CSS transitions and animations on game time. Gives the function to call in each frame, after its callbacks. */
export function installAnimations({ window, document, clock }: Frame): () => Promise<void> | undefined {
  /** Chromium's own clock is kept from them by a rate of 0. These are the rates that they had. */
  const rates = new WeakMap<Animation, number>()
  let last = clock.now

  // A game that waits for its first observation would otherwise wait for real time.
  for (const observer of [window.ResizeObserver, window.IntersectionObserver]) {
    wrap(observer.prototype, 'observe', (native, ...args) => {
      native(...args)
      prolongTask(realFrame())
    })
  }

  /** True if that has ended it. */
  function advance(animation: Animation, elapsed: number): boolean {
    if (animation.playState !== 'running' || animation.timeline !== document.timeline) return false
    if (animation.playbackRate !== 0) {
      const isNew = !rates.has(animation) && animation.playbackRate > 0
      rates.set(animation, animation.playbackRate)
      animation.playbackRate = 0
      if (isNew) animation.currentTime = 0
      return false
    }
    const rate = rates.get(animation) ?? 0
    const time = Number(animation.currentTime) + elapsed * rate
    const end = Number(animation.effect?.getComputedTiming().endTime)
    if (rate === 0 || (rate > 0 ? time < end - 1e-6 : time > 0)) {
      animation.currentTime = time
      return false
    }
    animation.playbackRate = rate
    animation.finish()
    return true
  }

  return () => {
    const elapsed = clock.now - last
    last = clock.now
    const ended = document.getAnimations().filter((animation) => advance(animation, elapsed))
    return ended.length > 0 ? realFrame() : undefined
  }
}
