import type { Offer, Outcome } from './protocol.ts'
import type { Place } from './steps.ts'

/** A square of ground, by its middle. */
export interface Patch {
  level: number
  x: number
  z: number
  span: number
  isCovered: boolean
}

export interface Untried {
  /** Nothing at all was done to these. */
  targets: string[]
  verbs: string[]
  buttons: string[]
  /** For each other target, the verbs that were not tried on it. */
  pairs: { target: string; verbs: string[] }[]
}

const LAME = { walks: 12, share: 0.75 }

/** What there is to cover and to try, and what has been. */
export class Coverage {
  readonly #patches = new Map<string, Patch>()
  readonly #trails: { level: number; trail: Place[] }[] = []
  /** Whether each has been tried, by target and then by verb. '' is no target, and no verb. */
  readonly #pairs = new Map<string, Map<string, boolean>>()
  readonly #buttons = new Map<string, boolean>()

  readonly #walks = { tried: 0, failed: 0 }

  /** Whether so few walks have arrived that a clean result says little of the level. */
  get isLame(): boolean {
    const { tried, failed } = this.#walks
    return tried >= LAME.walks && failed > LAME.share * tried
  }

  offer(level: number, offers: Offer[]): void {
    for (const offer of offers) {
      this.#note(offer, false)
      const { sort, at, span = 0 } = offer
      if (sort !== 'ground') continue
      const [x, z] = [at![0], at![2]].map((value) => Math.round(value / span) * span)
      this.#patches.set(keyOf(level, span, at!), { level, x, z, span, isCovered: false })
    }
  }

  walk(level: number, trail: Place[]): void {
    this.#trails.push({ level, trail })
  }

  learn(level: number, offers: Offer[], { trail, tried, steps }: Outcome): void {
    this.walk(level, trail)
    for (const [index, { from, isDone }] of tried.entries()) {
      const call = steps[from]?.step[0]
      if (call === 'walkTo') this.#walks.tried++
      if (call === 'walkTo' && !isDone) this.#walks.failed++
      // A thing that will not be dragged has been tried too.
      if (isDone || call === 'drag') this.#note(offers[index], true)
    }
  }

  /** A coarse square is left out where there are finer ones. */
  get patches(): Patch[] {
    const all = [...this.#patches]
    const spans = [...new Set(all.map(([, { span }]) => span))]
    const [visited, refined] = [new Set<string>(), new Set<string>()]
    for (const { level, trail } of this.#trails) {
      for (const span of spans) for (const place of trail) visited.add(keyOf(level, span, place))
    }
    for (const [, { level, x, z, span }] of all) {
      for (const coarser of spans) if (coarser > span) refined.add(keyOf(level, coarser, [x, 0, z]))
    }
    return all.flatMap(([key, patch]) => (refined.has(key) ? [] : { ...patch, isCovered: visited.has(key) }))
  }

  get untried(): Untried {
    const left = (marks: Map<string, boolean>) =>
      [...marks].flatMap(([name, isTried]) => (isTried || !name ? [] : name))
    const targets = [...this.#pairs].filter(([target]) => target !== '')
    const isUntouched = (marks: Map<string, boolean>) => ![...marks.values()].includes(true)
    const verbs = new Map<string, boolean>()
    for (const marks of this.#pairs.values())
      for (const [verb, isTried] of marks) verbs.set(verb, verbs.get(verb) || isTried)
    return {
      targets: targets.flatMap(([target, marks]) => (isUntouched(marks) ? target : [])),
      verbs: left(verbs),
      buttons: left(this.#buttons),
      pairs: targets.flatMap(([target, marks]) =>
        isUntouched(marks) || left(marks).length === 0 ? [] : { target, verbs: left(marks) },
      ),
    }
  }

  #note({ sort, label = '', verb = '' }: Offer, isTried: boolean) {
    if (sort === 'button') this.#buttons.set(label, this.#buttons.get(label) || isTried)
    if (sort !== 'verb' && sort !== 'visit') return
    const marks = this.#pairs.get(label) ?? new Map<string, boolean>()
    this.#pairs.set(label, marks.set(verb, marks.get(verb) || isTried))
  }
}

const keyOf = (level: number, span: number, [x, , z]: Place) =>
  [level, span, Math.round(x / span), Math.round(z / span)].join()
