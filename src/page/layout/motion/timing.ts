import bezier from 'bezier-easing'
import { numberOf } from '../css/lengths.ts'
import { asCall, split } from '../css/syntax.ts'

export type Easing = (progress: number) => number

/** Times are in milliseconds. */
export interface Timing {
  duration: number
  delay: number
  endDelay: number
  iterations: number
  direction: string
  fill: string
  easing: string
}

export interface Moment {
  phase: 'before' | 'active' | 'after'
  iteration: number
  /** Through the keyframes. Undefined while the animation has no effect. */
  progress: number | undefined
}

export const DEFAULT_TIMING: Timing = {
  duration: 0,
  delay: 0,
  endDelay: 0,
  iterations: 1,
  direction: 'normal',
  fill: 'auto',
  easing: 'linear',
}

/** A frame's time is a product of fractions, and must still meet the end of an animation of whole frames. */
export const EPSILON = 1e-6

const NAMED: Record<string, string> = {
  ease: 'cubic-bezier(0.25, 0.1, 0.25, 1)',
  'ease-in': 'cubic-bezier(0.42, 0, 1, 1)',
  'ease-out': 'cubic-bezier(0, 0, 0.58, 1)',
  'ease-in-out': 'cubic-bezier(0.42, 0, 0.58, 1)',
  'step-start': 'steps(1, start)',
  'step-end': 'steps(1, end)',
}
const MOST_EASINGS = 100
const easings = new Map<string, Easing>()

export function easingOf(text: string): Easing {
  if (easings.size > MOST_EASINGS) easings.clear()
  if (!easings.has(text)) easings.set(text, parseEasing(NAMED[text] ?? text))
  return easings.get(text)!
}

function parseEasing(text: string): Easing {
  const [name, inside = ''] = asCall(text) ?? []
  const args = split(inside, ',')
  const [a, b, c, d] = args.map((arg) => numberOf(split(arg)[0]) ?? Number.NaN)
  if (name === 'cubic-bezier' && [a, c].every((x) => x >= 0 && x <= 1)) return bezier(a, b, c, d)
  if (name !== 'steps') return (progress) => progress
  const early = /start|both/.test(args[1]) ? 1 : 0
  const jumps = a + (args[1] === 'jump-both' ? 1 : args[1] === 'jump-none' ? -1 : 0)
  return (progress) => Math.min(1, (Math.floor(progress * a) + early) / jumps)
}

export const activeDurationOf = ({ duration, iterations }: Timing) => (duration === 0 ? 0 : duration * iterations)
export const endOf = (timing: Timing) => Math.max(0, timing.delay + activeDurationOf(timing) + timing.endDelay)

/** The timing model of Web Animations, at a time from the animation's start. */
export function momentAt(timing: Timing, time: number, isBackwards: boolean): Moment {
  const { delay, duration, iterations, direction, fill } = timing
  const elapsed = time - delay + (isBackwards ? -EPSILON : EPSILON)
  const phase = elapsed < 0 ? 'before' : elapsed < activeDurationOf(timing) ? 'active' : 'after'
  const overall =
    phase === 'before' ? 0 : phase === 'active' ? elapsed / duration : Number.isFinite(iterations) ? iterations : 1
  const iteration = phase === 'after' ? Math.max(0, Math.ceil(overall) - 1) : Math.floor(overall)
  const fills = fill === 'both' || fill === (phase === 'before' ? 'backwards' : 'forwards')
  if (phase !== 'active' && !fills) return { phase, iteration, progress: undefined }
  const isReversed = direction.endsWith('reverse') !== (direction.startsWith('alternate') && iteration % 2 === 1)
  const through = phase === 'active' ? Math.max(0, (time - delay) / duration - iteration) : overall - iteration
  return { phase, iteration, progress: easingOf(timing.easing)(isReversed ? 1 - through : through) }
}

/** The next time at which the phase or the iteration changes, or the animation ends. */
export function nextChange(timing: Timing, { phase, iteration }: Moment): number {
  if (phase === 'before') return timing.delay
  if (phase === 'after') return endOf(timing)
  return timing.delay + Math.min(activeDurationOf(timing), (iteration + 1) * timing.duration)
}
