import type { Contact, Outcome, Stray, Thing } from './protocol.ts'
import { isMove } from './steps.ts'

export interface Breach {
  stray: Stray
  contact: Contact
  outcome: Outcome
  /** Why it should have stopped the body, as a clause. */
  evidence: string
}

/** While the search goes on, a kind counts as solid only on this many stops, and this many for each pass. */
const SURE = { stops: 4, ratio: 3 }
/** Pushes at a kind after which no more are asked for. */
const ENOUGH = 6
/** Walls that must give way, and their share of all that were pushed, for collisions to count as missing altogether. */
const MISSING = { walls: 3, share: 2 / 3 }

/** All that the body has pushed against. It tells a wall that gives way from a bush, by what others like it do. */
export class Walls {
  /** By place, so that one spot counts once however often it is pushed. */
  readonly #contacts = new Map<string, Omit<Breach, 'evidence'>>()
  readonly #told = new Set<string>()
  readonly #height: number

  constructor(height: number) {
    this.#height = height
  }

  learn(after: number, outcome: Outcome): void {
    const { contacts, passage, steps } = outcome
    for (const contact of [...contacts, ...(passage ? [passage] : [])]) {
      const key = [
        contact.thing.key,
        contact.isPassed,
        ...contact.at.map((value) => Math.round(value / this.#height)),
      ].join()
      if (!this.#contacts.has(key))
        this.#contacts.set(key, { contact, outcome, stray: { after, steps: steps.map(({ step }) => step) } })
    }
  }

  /** The kinds of what has given way, while too few of their like have been pushed to say whether it should have. */
  get undecided(): Set<string> {
    const open = [...this.#contacts.values()].map(({ contact }) => contact).filter(({ isPassed }) => isPassed)
    const isUndecided = (thing: Thing) => {
      const { stops, passes } = this.#likeOf(thing)
      return !this.#told.has(thing.key) && stops + passes < ENOUGH
    }
    return new Set(open.flatMap(({ thing, isWall }) => (isWall && isUndecided(thing) ? thing.kinds : [])))
  }

  /** Whether all that is known of it fits a curtain or a bush. */
  isSoft({ thing, isWall }: Contact): boolean {
    return this.#likeOf(thing).stops === 0 && !(isWall && this.#missing)
  }

  /** If most walls give way, one that stands for them all. */
  get #missing(): Breach | undefined {
    const walls = [...this.#contacts.values()].filter(({ contact }) => contact.isWall)
    const open = walls.filter(({ contact }) => contact.isPassed)
    if (open.length < MISSING.walls || open.length < MISSING.share * walls.length) return undefined
    const evidence = `as it does through ${open.length} of the ${walls.length} stretches of wall that were pushed`
    return { ...open[0], evidence }
  }

  /** The places where such things stop the body, and the things that do not. */
  #likeOf({ kinds }: Thing) {
    const contacts = [...this.#contacts.values()].map(({ contact }) => contact)
    const alike = contacts.filter(({ thing }) => thing.kinds.some((kind) => kinds.includes(kind)))
    return {
      stops: alike.filter(({ isPassed }) => !isPassed).length,
      passes: new Set(alike.flatMap(({ thing, isPassed }) => (isPassed ? thing.key : []))).size,
    }
  }

  /** Each thing is given once. `isLast` says that no more evidence will come. */
  takeBreaches(isLast: boolean): Breach[] {
    const missing = this.#missing
    if (missing) return isLast ? [missing] : []
    return [...this.#contacts.values()].flatMap((each) => {
      const { thing, isPassed } = each.contact
      if (!isPassed || this.#told.has(thing.key)) return []
      const evidence = this.#evidenceOn(each, isLast)
      if (!evidence) return []
      this.#told.add(thing.key)
      return { ...each, evidence }
    })
  }

  #evidenceOn({ contact: { thing }, outcome }: Omit<Breach, 'evidence'>, isLast: boolean): string | undefined {
    const followsAct = outcome.steps.slice(outcome.tried.at(-1)?.from).some(({ step }) => !isMove(step))
    const hasHeld = [...this.#contacts.values()].some(
      ({ contact }) => !contact.isPassed && contact.thing.key === thing.key,
    )
    if (followsAct && hasHeld) return 'though it stopped the body until it was opened and shut'
    const { stops, passes } = this.#likeOf(thing)
    const needed = isLast ? Math.max(2, passes) : Math.max(SURE.stops, SURE.ratio * passes)
    return stops < needed ? undefined : `though its like stops the body in ${stops} other places`
  }
}
