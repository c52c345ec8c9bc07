import { isAmong, isSlight } from './changes.ts'
import { stateKey } from './novelty.ts'
import type { Base } from './planner.ts'
import type { Stray } from './protocol.ts'

/** A state that a stray has come to, and that has yet to be looked round. */
export interface Discovery {
  base: Base
  /** The shortest way there first. */
  ways: Stray[]
  features: string[]
  changes: string[]
  /** Those of the changes that had never been seen, in any state. */
  news: string[]
  isByAct: boolean
}

/** What is added to its depth, by which they are taken. */
const COST = { slight: 1.5, seenElsewhere: 0.5, seenOnAWalk: 1.5 }
/** Rounds for which slight changes wait, since they may yet turn out to be the game's answer to anything. */
const RIPENING = 2

function costOf({ base, changes, news, isByAct }: Discovery): number {
  const seen = isByAct ? COST.seenElsewhere : COST.seenOnAWalk
  return base.depth + (changes.every(isSlight) ? COST.slight : 0) + (news.length > 0 ? 0 : seen)
}

/** The states that wait to be looked round. */
export class Discoveries {
  /** With the times that each has been passed over. */
  readonly #waiting = new Map<Discovery, number>()

  add(discovery: Discovery): void {
    this.#waiting.set(discovery, 0)
  }

  /** Those that are most worth it. One that is the state of a base is dropped. */
  take(most: number, bases: Base[], dull: string[]): Discovery[] {
    const known = new Set(bases.map(({ features }) => stateKey(features, dull)))
    const taken: Discovery[] = []
    for (const [discovery, waits] of [...this.#waiting].sort(([a], [b]) => costOf(a) - costOf(b))) {
      const { changes, features } = discovery
      this.#waiting.set(discovery, waits + 1)
      if (taken.length >= most || (changes.every(isSlight) && waits < RIPENING)) continue
      this.#waiting.delete(discovery)
      const key = stateKey(features, dull)
      const isLogged = discovery.news.some((change) => change.startsWith('event ') && !isAmong(dull, change))
      if (changes.every((change) => isAmong(dull, change)) || (known.has(key) && !isLogged)) continue
      known.add(key)
      taken.push(discovery)
    }
    return taken
  }
}
