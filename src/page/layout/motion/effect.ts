import type { Style } from '../style/style.ts'
import type { Animation } from './animation.ts'
import type { Tracks } from './keyframes.ts'
import { activeDurationOf, DEFAULT_TIMING, endOf, momentAt, type Moment, type Timing } from './timing.ts'

/** A `KeyframeEffect`: what an animation does to which element. */
export class Effect {
  animation: Animation | undefined
  timing = DEFAULT_TIMING
  tracks: Tracks
  readonly target: Element
  /** The style of the pseudo-element that it animates, if it does. */
  readonly generated: Style | undefined

  constructor(target: Element, tracks: Tracks, timing: Partial<Timing>, generated?: Style) {
    this.target = target
    this.tracks = tracks
    this.generated = generated
    this.updateTiming(timing)
  }

  get pseudoElement(): string | null {
    return this.generated ? `::${this.generated.pseudo}` : null
  }

  /** Undefined while its animation is idle. */
  get moment(): Moment | undefined {
    const time = this.animation?.currentTime ?? null
    return time === null ? undefined : momentAt(this.timing, time, this.animation!.playbackRate < 0)
  }

  getTiming(): Timing {
    return { ...this.timing }
  }

  getComputedTiming(): ComputedEffectTiming {
    const { moment } = this
    return {
      ...(this.timing as EffectTiming),
      activeDuration: activeDurationOf(this.timing),
      endTime: endOf(this.timing),
      localTime: this.animation?.currentTime ?? null,
      progress: moment?.progress ?? null,
      currentIteration: moment?.progress === undefined ? null : moment.iteration,
    }
  }

  updateTiming(changes: Partial<Timing> = {}): void {
    const timing: Record<string, unknown> = { ...this.timing }
    for (const [name, before] of Object.entries(timing)) {
      const value: unknown = Reflect.get(changes, name) ?? before
      timing[name] = typeof before === 'number' ? Number(value === 'auto' ? 0 : value) : value
    }
    const { duration, iterations, delay } = timing as unknown as Timing
    if (!(duration >= 0 && iterations >= 0 && Number.isFinite(delay))) {
      throw new TypeError('An animation’s duration and iterations must be non-negative numbers, and its delay finite.')
    }
    this.timing = timing as unknown as Timing
    // Setting the rate has the timeline look at the animation again.
    this.animation?.updatePlaybackRate(this.animation.playbackRate)
  }
}
