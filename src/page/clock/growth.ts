import type { Faults } from '../faults.ts'

/** A queue that has doubled its record this often, each time in a step of its own, was not filled by one burst of work. */
const DOUBLINGS = 8
/** A loop that draws is slow long before its queue is full. This many renders in a tick are a sign of one. */
const MOST_RENDERS = 500
/** Not every request is the game's own: an interval asks for its next turn by itself. */
const SITES_KEPT = 8

/** Watches the length of one queue of callbacks, for a loop in which each asks for more than one other. */
export class Growth {
  readonly #faults: Faults
  readonly #most: number
  #length = 0
  /** The length at the latest doubling. */
  #mark = 1
  #doublings = 0
  #hasJustDoubled = false
  #requests: { api: string; site: Error }[] = []
  #wanted = 0

  /** `most` is more than a game that fills the queue step by step ever has waiting. */
  constructor(faults: Faults, most: number) {
    this.#faults = faults
    this.#most = most
  }

  /** Something joins the queue. Where from is noted only when a runaway is in sight, since a stack is dear. */
  asked(api: string): void {
    if (this.#wanted === 0) return
    this.#wanted--
    this.#requests = [...this.#requests.slice(1 - SITES_KEPT), { api, site: new Error() }]
  }

  /** Call this once for each step. If the queue has run away it adds the fault, and the caller must empty the queue. */
  hasRunAway(length: number): boolean {
    this.#length = length
    if (length >= 2 * this.#mark) {
      this.#mark = length
      this.#doublings++
      this.#hasJustDoubled = true
      if (this.#doublings >= DOUBLINGS - 2) this.#wanted = SITES_KEPT
    }
    return length > this.#most && this.#report()
  }

  /** Call this after each tick, with the number of its renders. */
  endTick(renders: number): void {
    if (this.#hasJustDoubled && renders > MOST_RENDERS) this.#report()
    this.#hasJustDoubled = false
  }

  #report(): boolean {
    if (this.#doublings < DOUBLINGS) return false
    const apis = [...new Set(this.#requests.map(({ api }) => api))]
    this.#faults.add({ kind: 'runaway', apis, waiting: this.#length, sites: this.#requests.map(({ site }) => site) })
    return true
  }
}
