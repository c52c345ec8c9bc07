import type { PageWindow } from '../realm/realm.ts'
import type { Guards } from './guards.ts'

const EASING = /^\s*(linear|ease(-in)?(-out)?|step-(start|end)|(cubic-bezier|steps|linear)\(.*)\s*$/is
const isFinite = (value: unknown) => Number.isFinite(Number(value))

const TIMING: Record<string, (value: any) => boolean> = {
  duration: (value) => (typeof value === 'number' ? value >= 0 : value === 'auto' || typeof value === 'object'),
  delay: isFinite,
  endDelay: isFinite,
  iterations: (value) => value >= 0,
  easing: (value) => EASING.test(value),
  fill: (value) => /^(none|forwards|backwards|both|auto)$/.test(value),
  direction: (value) => /^(normal|reverse|alternate(-reverse)?)$/.test(value),
}

function checkTiming(timing: Record<string, unknown>, names = Object.keys(TIMING)) {
  for (const name of names) {
    const value = timing[name]
    if (value !== undefined && !TIMING[name](value))
      throw new TypeError(`animate: '${String(value as string)}' is not a valid ${name}.`)
  }
}

/** https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument */
export function refuseInAnimations(window: PageWindow, guards: Guards): void {
  const finite = (value: unknown) => {
    if (!isFinite(value)) throw new TypeError(`Animation: the value ${String(value)} is not finite.`)
  }
  guards.setters(window.Animation.prototype, { currentTime: finite, playbackRate: finite })
  guards.methods(window.Element.prototype, {
    animate([keyframes, options = {}]) {
      checkTiming(typeof options === 'object' ? (options ?? {}) : { duration: Number(options) })
      let last = 0
      for (const frame of Array.isArray(keyframes) ? keyframes : []) {
        checkTiming(frame ?? {}, ['easing'])
        const offset = frame?.offset ?? last
        if (offset < last || offset > 1) throw new TypeError('animate: the offsets must rise from 0 to 1.')
        last = offset
      }
    },
  })
}
