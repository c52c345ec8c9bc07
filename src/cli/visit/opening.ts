import { toFailure, type Failure } from '../../drivers/failure.ts'
import { hudOf } from '../../drivers/hud.ts'
import type { Blemishes } from './blemishes.ts'
import { isSpent } from './budget.ts'
import { after, capturesMouse, changesText, goesAway, isDisabled, waitFor, type Move, type Sign } from './moves.ts'
import { isCovered, wayKey, waysIn, type Way } from './screen.ts'
import { visit, type Setting, type Visit } from './visit.ts'

export interface Step {
  move: Move
  sign?: Sign
}

/** The way past a game's start screens. */
export interface Opening {
  steps: Step[]
  /** No scene is rendered before the first step. */
  isBlank: boolean
}

const MOST_STEPS = 6
const MOST_DEAD_ENDS = 16
/** In seconds: for a loading screen to end, for a button to come up over a game that shows, and for a screen to fade. */
const LOADING = 15
const APPEARING = 5
const FADING = 5
const TURNS_PAGE = /\b(next|continue|ok|got it)\b/i

/** Makes the move, and gives the first of the signs that follows within a few seconds. */
export async function signAfter(one: Visit, move: Move, signs: Sign[], seconds = FADING): Promise<Sign | undefined> {
  const { game } = one
  const awaited = signs.filter((sign) => !sign.holds(game))
  await move.play(one)
  for (const last = game.time + seconds; ; await game.tick()) {
    const sign = awaited.find((each) => each.holds(game))
    if (sign || game.time >= last) return sign
  }
}

/** A fresh boot, played past the start screens as the playthrough would be. */
export function visitPast<T>(
  setting: Setting,
  { steps, isBlank }: Opening,
  blemishes: Blemishes,
  work: (visit: Visit) => Promise<T>,
): Promise<T> {
  return visit({ ...setting, ...(isBlank && { ready: () => true }) }, blemishes, async (one) => {
    for (const { move, sign } of steps) {
      await move.play(one)
      if (sign) await one.game.tickUntil(() => sign.holds(one.game), { label: move.words })
    }
    return work(one)
  })
}

/** Takes a way, and gives the step if it has led anywhere. */
async function take(one: Visit, { move, selector, isLikely }: Way): Promise<Step | undefined> {
  const { game, run } = one
  const [hadScene, wasCovered] = [Boolean(run.page.renders.view), isCovered(run.page)]
  const known = new Set(waysIn(run.page).map(wayKey))
  const element = run.page.document.querySelector<HTMLInputElement>(selector)!
  const { value } = element
  const words = () =>
    hudOf(run.page)
      .map(({ text }) => text)
      .join()
  const [label, before] = [game.text(selector), words()]
  // Any other button whose text changes is a switch.
  const signs = [
    goesAway(selector),
    capturesMouse,
    isDisabled(selector),
    ...(isLikely ? [changesText(selector, label)] : []),
  ]
  const sign = await signAfter(one, move, signs)
  const hasLedOn = () =>
    element.value !== value ||
    (!hadScene && run.page.renders.view) ||
    (wasCovered && !isCovered(run.page)) ||
    (wasCovered && TURNS_PAGE.test(label) && words() !== before) ||
    // As when the choice of a level enables the start button.
    waysIn(run.page).some((way) => way.isLikely && !known.has(wayKey(way)))
  return sign || hasLedOn() ? { move, sign } : undefined
}

/** Looks for ways past the start screens, depth first. Each that leads nowhere costs a boot. */
export class OpeningSearch {
  readonly #setting: Setting
  readonly #blemishes: Blemishes
  readonly #failures: Map<string, Failure>
  /** Each is the keys of the ways that were taken, joined. */
  readonly #deadEnds = new Set<string>()
  /** The ways that the latest boot has taken. */
  #path: Way[] = []
  #firstFailure: Failure | undefined

  /** `failures` takes each way that makes the game fail, by its words. */
  constructor(setting: Setting, blemishes: Blemishes, failures = new Map<string, Failure>()) {
    this.#failures = failures
    this.#setting = setting
    this.#blemishes = blemishes
  }

  /**
   * An opening that ends in a scene, if there is any. A later call gives another, until one has no steps.
   * If the only ways in make the game fail, it is broken, and that failure is thrown.
   */
  async next(): Promise<Opening> {
    for (;;) {
      if (this.#path.length > 0) this.#deadEnds.add(this.#path.map(wayKey).join())
      this.#path = []
      try {
        const opening = await visit({ ...this.#setting, ready: () => true }, this.#blemishes, (one) => this.#open(one))
        if (opening?.steps.length === 0 && this.#firstFailure) throw this.#firstFailure
        if (opening) return opening
      } catch (error) {
        const last = this.#path.at(-1)
        if (!last) throw error
        const failure = toFailure(error)
        // A button that could not be clicked after all says nothing of the game.
        if (failure.facts.kind === 'cap') continue
        this.#failures.set(last.move.words, failure)
        if (last.isLikely) this.#firstFailure ??= failure
      }
    }
  }

  /** Gives nothing if the last way taken is a dead end. */
  async #open(one: Visit): Promise<Opening | undefined> {
    const { game, run } = one
    const opening: Opening = { steps: [], isBlank: true }
    while (this.#path.length < MOST_STEPS) {
      const atOnce = waysIn(run.page)
      await game.tick('1s')
      if (opening.steps.length === 0) opening.isBlank = !run.page.renders.view
      const { way, waited } = await this.#awaitWay(one)
      if (!way) break
      this.#path.push(way)
      const step = await take(one, way)
      if (!step) return undefined
      // A guard is first read as its beat begins, so what comes up late is waited for in a beat of its own.
      const wasThere = atOnce.some((other) => other.selector === way.selector && wayKey(other) === wayKey(way))
      if (wasThere) opening.steps.push({ ...step, move: after(waited, step.move) })
      else opening.steps.push({ move: waitFor(waited) }, step)
    }
    return run.page.renders.view || opening.steps.length === 0 ? opening : undefined
  }

  /** Watches a screen that has been up for a second, until it offers a way on or is taken for the game itself. */
  async #awaitWay({ game, run }: Visit): Promise<{ way?: Way; waited: number }> {
    const wasOpen = !isCovered(run.page)
    const early = waysIn(run.page).map(wayKey)
    for (let waited = 1; ; waited++) {
      const isLast = waited >= (!wasOpen && isCovered(run.page) ? LOADING : this.#path.length === 0 ? APPEARING : 1)
      const ways = waysIn(run.page).filter((way) => this.#isUntried(way))
      // A start button may be on its way, so the others wait their turn. What comes over a running game is its end.
      const others = isLast || waited >= APPEARING ? ways.filter((way) => !wasOpen || early.includes(wayKey(way))) : []
      const way = ways.find(({ isLikely }) => isLikely) ?? others[0]
      if (way || isLast) return { way, waited }
      await game.tick('1s')
    }
  }

  #isUntried(way: Way): boolean {
    const path = [...this.#path, way].map(wayKey)
    // Half of the time is kept for the inputs, but a start button is always worth a try.
    const hasGivenUp = this.#deadEnds.size >= MOST_DEAD_ENDS || (!way.isLikely && isSpent(0.5))
    // What has worked is taken again, however many ways have not.
    const isKnown = [...this.#deadEnds].some((end) => end.startsWith(`${path.join()},`))
    // "Next" may be pressed page after page, but to come back to a button is to go round in a circle.
    const isCircle = !way.isLikely && path.slice(0, -2).includes(wayKey(way))
    return !this.#deadEnds.has(path.join()) && !isCircle && (isKnown || !hasGivenUp)
  }
}

/** Plays past the start screens and then does the work. */
export async function afterOpening<T>(
  page: string,
  blemishes: Blemishes,
  work: (visit: Visit, opening: Opening) => Promise<T>,
): Promise<T> {
  const opening = await new OpeningSearch({ page }, blemishes).next()
  return visitPast({ page }, { ...opening, isBlank: true }, blemishes, async (one) => {
    const { game, run } = one
    let waited = 0
    do await game.tick('1s')
    while (++waited < LOADING && isCovered(run.page))
    return work(one, opening)
  })
}
