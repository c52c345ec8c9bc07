import type { Contact, Outcome, Stray } from './protocol.ts'

export interface Breach {
  stray: Stray
  contact: Contact
  /** Why it should have stopped the body, as a clause. */
  evidence: string
}

/** While the search goes on, a kind counts as solid only on this many stops, and this many for each pass. */
const SURE = { stops: 4, ratio: 3 }
/** Walls that must give way, and their share of all that were pushed, for collisions to count as missing altogether. */
const MISSING = { walls: 3, share: 2 / 3 }

/** All that the body has pushed against. It tells a wall that gives way from a bush, by what others like it do. */
export class Walls {
  /** By place, so that one spot counts once however often it is pushed. */
  readonly #contacts = new Map<string, { contact: Contact; stray: Stray }>()
  readonly #told = new Set<string>()
  readonly #height: number

  constructor(height: number) {
    this.#height = height
  }

  learn(after: number, { contacts, steps }: Outcome): void {
    for (const contact of contacts) {
      const key = [
        contact.thing.key,
        contact.isPassed,
        ...contact.at.map((value) => Math.round(value / this.#height)),
      ].join()
      if (!this.#contacts.has(key))
        this.#contacts.set(key, { contact, stray: { after, steps: steps.map(({ step }) => step) } })
    }
  }

  /** Each thing is given once. `isLast` says that no more evidence will come. */
  takeBreaches(isLast: boolean): Breach[] {
    const all = [...this.#contacts.values()]
    const walls = all.filter(({ contact }) => contact.isWall)
    const open = walls.filter(({ contact }) => contact.isPassed)
    if (open.length >= MISSING.walls && open.length >= MISSING.share * walls.length) {
      // One stands for them all.
      const evidence = `as it does through ${open.length} of the ${walls.length} stretches of wall that were pushed`
      return isLast ? [{ ...open[0], evidence }] : []
    }

    return all.flatMap(({ contact, stray }) => {
      const { thing, isPassed } = contact
      if (!isPassed || this.#told.has(thing.key)) return []
      const alike = all.filter((other) => other.contact.thing.kinds.some((kind) => thing.kinds.includes(kind)))
      const stops = alike.filter((other) => !other.contact.isPassed).length
      const passes = new Set(alike.flatMap((other) => (other.contact.isPassed ? other.contact.thing.key : []))).size
      if (isLast ? stops < Math.max(2, passes) : stops < Math.max(SURE.stops, SURE.ratio * passes)) return []
      this.#told.add(thing.key)
      return { stray, contact, evidence: `though its like stops the body in ${stops} other places` }
    })
  }
}
