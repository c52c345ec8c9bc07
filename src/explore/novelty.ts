import { changesBetween, isAmong, isSlight } from './changes.ts'
import type { Offer, Tour } from './protocol.ts'

/** A slight change says nothing once so many offers have led to it, or its line has had so many values. */
const DULL = { causes: 2, values: 4 }
/** So many targets with one effect show that the verb takes no notice of its target. */
const BLIND = 3

function addTo(sets: Map<string, Set<string>>, key: string, member: string): Set<string> {
  if (!sets.has(key)) sets.set(key, new Set())
  return sets.get(key)!.add(member)
}

/** What the game's answers have taught: which are news, which it gives to anything, and which acts get one. */
export class Novelty {
  readonly #known = new Set<string>()
  readonly #causes = new Map<string, Set<string>>()
  /** By line of the HUD, or by thing. A line that says many things is a prompt or a toast. */
  readonly #values = new Map<string, Set<string>>()
  /** Verbs, each with a load, that do the same whatever their target: one key often both takes and drops. */
  readonly #blind = new Set<string>()
  /** Acts that have done something in one state, and may do harm in another. */
  readonly #potent = new Set<string>()

  constructor({ stops }: Tour) {
    for (const [after, { features }] of stops.entries())
      for (const change of changesBetween(stops[after - 1]?.features ?? [], features)) this.#known.add(change)
  }

  /** Gives the changes that have never been seen. */
  note({ key, verb }: Offer, load: string, changes: string[]): string[] {
    for (const change of changes) {
      addTo(this.#causes, change, key)
      const line = /^(text \S+|at .*) /.exec(change)?.[0]
      if (line) addTo(this.#values, line, change)
    }
    const effects = changes.filter((change) => !isSlight(change))
    const news = changes.filter((change) => !this.#known.has(change))
    for (const change of news) this.#known.add(change)
    if (!verb || effects.length === 0) return news
    if (addTo(this.#causes, [verb, ...effects].join(), key).size >= BLIND) this.#blind.add(`${verb} ${load}`)
    if (news.length > 0) this.#potent.add(key)
    return news
  }

  isPotent({ key }: Offer): boolean {
    return this.#potent.has(key)
  }

  /** What is thrown leaves the hand alike whatever the target, but lands elsewhere. */
  isBlind({ verb, mark }: Offer, load: string): boolean {
    return mark !== undefined && verb !== 'throw' && this.#blind.has(`${verb} ${load}`)
  }

  /** Whether few other offers have led to it. */
  isParticular(change: string): boolean {
    return this.#causes.get(change)!.size <= DULL.causes
  }

  /** The beginnings of the changes that say nothing. */
  get dull(): string[] {
    return [
      ...[...this.#causes].flatMap(([change, { size }]) => (isSlight(change) && size >= DULL.causes ? change : [])),
      ...[...this.#values].flatMap(([line, { size }]) => (size >= DULL.values ? line : [])),
    ]
  }
}

/** The same for two states that differ only in what is dull, and in what has been logged. */
export const stateKey = (features: string[], dull: string[]): string =>
  features
    .filter((feature) => !feature.startsWith('event ') && !(isSlight(feature) && isAmong(dull, feature)))
    .sort()
    .join('\n')
