import { clamp } from '../../../drivers/aim/angles.ts'

/** How a turn builds up under a key and dies away after it. All are in seconds. */
export interface Lag {
  /** It builds up at a steady rate, where another eases in. */
  isRamp: boolean
  rise: number
  /** Infinite for a bank that stays until the other key takes it off. */
  fall: number
  /** By how much the course trails the nose. */
  drift: number
}

/** How far a turn has built up, from -1 to 1: at the nose, and in the course. */
export interface Swing {
  nose: number
  course: number
}

/** How one pair of keys turns an aircraft. */
export interface Response {
  lag: Lag
  /** Radians a second at full swing. Negative if the keys are the other way round. */
  gain: number
  /** The share of its angle that it loses in a second by levelling itself, under a key and under none. */
  levelling: { held: number; free: number }
}

const RISES = [0, 0.03, 0.07, 0.12, 0.18, 0.25, 0.35, 0.5, 0.7, 1, 1.5]
const DRIFTS = [0, 0.12, 0.25, 0.5, 1]
/** The simplest come first, and win a tie. */
const LAGS: Lag[] = DRIFTS.flatMap((drift) =>
  [1, 2, 0.5, Infinity].flatMap((times) =>
    [false, true].flatMap((isRamp) =>
      RISES.filter((rise) => rise > 0.1 || (times === 1 && !isRamp)).map((rise) => ({
        isRamp,
        rise,
        fall: times * rise,
        drift,
      })),
    ),
  ),
)
/** Seconds over which old observations fade. */
const MEMORY = 15
/** Keeps levelling at nothing until it has been seen. */
const DOUBT = 1e-4

export function swingOn(swing: Swing, { isRamp, rise, fall, drift }: Lag, key: number, seconds: number): void {
  swing.nose = noseAfter(swing.nose, isRamp, key === 0 ? fall : rise, key, seconds)
  swing.course += (swing.nose - swing.course) * (drift > 0 ? seconds / (drift + seconds / 2) : 1)
}

function noseAfter(nose: number, isRamp: boolean, time: number, key: number, seconds: number): number {
  if (isRamp) return nose + clamp(key - nose, -seconds / time, seconds / time)
  return nose + (key - nose) * Math.min(1, seconds / (time + seconds / 2))
}

export function rateOf({ gain, levelling }: Response, swing: number, key: number, angle: number): number {
  return gain * swing - (key === 0 ? levelling.free : levelling.held) * angle
}

/** The key, 1, 0 or -1, that best closes an error of angle without swinging past. */
export function keyFor(response: Response, swing: Swing, angle: number, error: number, seconds: number): number {
  const { isRamp, rise, fall, drift } = response.lag
  const coming = drift * rateOf(response, swing.course, 0, angle)
  const wanted = (error - coming) / (1.3 * seconds + 0.6 * rise)
  let best = { key: 0, off: Infinity }
  for (const key of [0, 1, -1]) {
    const nose = noseAfter(swing.nose, isRamp, key === 0 ? fall : rise, key, seconds)
    const off = Math.abs(rateOf(response, nose, key, angle) - wanted)
    if (off < best.off - 1e-9) best = { key, off }
  }
  return best.key
}

/** Tries every lag at once against what the aircraft does, each with its own least-squares gain. */
export class ResponseFit {
  readonly #trials = LAGS.map((lag) => ({
    lag,
    swing: { nose: 0, course: 0 },
    /** Sums of the swing times itself, the rate, the angle under a key, and the angle under none. */
    sums: { swing: 0, rate: 0, held: 0, free: 0 },
  }))
  readonly #sums = { rate: 0, held: 0, free: 0, heldRate: 0, freeRate: 0 }

  /** A step of which nothing is to be learnt. */
  pass(key: number, seconds: number): void {
    for (const { swing, lag } of this.#trials) swingOn(swing, lag, key, seconds)
  }

  /** A step over which the course turned at `rate`, from `angle` above the level. */
  note(key: number, seconds: number, rate: number, angle: number): void {
    this.pass(key, seconds)
    const kept = 1 - seconds / MEMORY
    const [held, free] = key === 0 ? [0, angle] : [angle, 0]
    for (const { swing, sums } of this.#trials) {
      sums.swing = kept * sums.swing + swing.course ** 2
      sums.rate = kept * sums.rate + swing.course * rate
      sums.held = kept * sums.held + swing.course * held
      sums.free = kept * sums.free + swing.course * free
    }
    const sums = this.#sums
    sums.rate = kept * sums.rate + rate ** 2
    sums.held = kept * sums.held + held ** 2
    sums.free = kept * sums.free + free ** 2
    sums.heldRate = kept * sums.heldRate + held * rate
    sums.freeRate = kept * sums.freeRate + free * rate
  }

  /** As after a respawn. */
  calm(): void {
    for (const { swing } of this.#trials) swing.nose = swing.course = 0
  }

  /** `swing` goes on following the aircraft. `error` is the sum of squares that the response does not explain, and `unexplained` its share. */
  best(): { response: Response; swing: Swing; error: number; unexplained: number } {
    const all = this.#sums
    const fits = this.#trials.map(({ lag, swing, sums }) => {
      const [held, free] = [all.held + DOUBT, all.free + DOUBT]
      // The angle under a key and under none are never both there, so each can be taken out by itself.
      const spread = sums.swing - sums.held ** 2 / held - sums.free ** 2 / free
      const shared = sums.rate - (sums.held * all.heldRate) / held - (sums.free * all.freeRate) / free
      const gain = shared / (spread + 1e-9)
      const levelling = {
        held: (gain * sums.held - all.heldRate) / held,
        free: (gain * sums.free - all.freeRate) / free,
      }
      const error = all.rate - gain * sums.rate + levelling.held * all.heldRate + levelling.free * all.freeRate
      levelling.held = Math.max(0, levelling.held)
      levelling.free = Math.max(0, levelling.free)
      return { response: { lag, gain, levelling }, swing, error, unexplained: error / all.rate }
    })
    const least = Math.min(...fits.map(({ error }) => error))
    return fits.find(({ error }) => error <= 1.1 * least + 5e-4 * all.rate) ?? fits[0]
  }
}
