// Plays the rest of the walkthrough after a stray, as a player would who wants to win and is not proud.

import type { Vector3 } from 'three'
import { Failure } from '../../drivers/failure.ts'
import { isCanvasCovered } from '../../health/canvas.ts'
import { sourceOf } from '../../text/wording.ts'
import type { Defeat, Study } from '../protocol.ts'
import type { Step } from '../steps.ts'
import { groundUnder } from './escape.ts'
import { feetOf } from './features.ts'
import { holds, holdsNow, lastGoalOf, type Goals } from './goals.ts'
import { fetchesOf, leaveMenus, returnToRoom } from './retreat.ts'
import type { Stage } from './stage.ts'
import { patienceOf, watchForStall } from './stall.ts'
import type { WayBack } from './way-back.ts'

/** A beat may take so many times as long as in the walkthrough, and more while the body is on its way, up to so many seconds. */
const LIMIT = { times: 2, walking: 120, fetching: 20 }
const WAIT_FOR_GOAL = { times: 1.5, more: 3 }
/** After this many failures in a row, only the beats that win are still tried. */
const MOST_IN_A_ROW = 2
/** Once the beats that failed have been tried again, new tries begin so many beats before the first of them. */
const STEPS_BACK = [2, Infinity]

export interface Departure {
  after: number
  goals: Goals
  wayBack: WayBack
  /** The state of the game. */
  features: string[]
  /** Whether the page has since come to say something new. */
  hasNews: () => boolean
}

export class Finish {
  /** The beat that is playing, or played last. */
  playing: string | undefined
  /** What was done before the first beat, to get out of a menu or another room. */
  readonly retreat: Step[] = []
  readonly #stage: Stage
  readonly #study: Study
  readonly #departure: Departure
  /** The beats that have yet to pass, of those that say that the game is won. */
  readonly #needed: Set<number>
  readonly #lastGoal: number
  /** Those that have passed at any time, and have not been seen to be undone. */
  readonly #passed = new Set<number>()
  readonly #failures: { index: number; failure: Failure }[] = []

  constructor(stage: Stage, study: Study, departure: Departure) {
    this.#stage = stage
    this.#study = study
    this.#departure = departure
    const { beats } = stage
    this.#lastGoal = lastGoalOf(stage)
    this.#needed = new Set([...beats.keys()].slice(Math.max(departure.after, this.#lastGoal)))
  }

  get isWon(): boolean {
    return this.#needed.size === 0
  }

  get #isOver(): boolean {
    return this.isWon || this.#stage.isOver
  }

  /** Plays every beat, whatever seems to hold, as a player does who has begun again. Says whether that wins. */
  async startOver(): Promise<boolean> {
    await leaveMenus(this.#stage, this.#departure.features)
    for (const index of this.#stage.beats.keys())
      if (!this.#isOver && !(await this.#playBeat(index))) this.#needed.delete(index)
    return this.isWon
  }

  /** Undefined if the game is won, lost fairly, or fails a health check. `trail` is the feet on each tick of the stray. */
  async play(trail: Vector3[], hasActed: boolean): Promise<Defeat | undefined> {
    const [stage, study] = [this.#stage, this.#study]
    const { after, goals, features, wayBack } = this.#departure
    const all = [...stage.beats.keys()]
    const met = new Set<number>()
    const noteMet = () => {
      for (const index of all.filter((each) => goals.isMetEarly(each))) met.add(index)
      for (const index of met) this.#needed.delete(index)
    }
    noteMet()
    if (!this.#isOver) this.retreat.push(...(await leaveMenus(stage, features)))
    // A button of that menu may be the one that a beat was going to click.
    noteMet()
    if (!this.#isOver && met.size === 0) this.retreat.push(...(await returnToRoom(stage, this.#study, features)))
    const strayedTo = feetOf(stage.run, this.#study)
    for (const index of all) if (index < after ? !goals.isUndone(index) : met.has(index)) this.#passed.add(index)
    const left = () => all.filter((index) => !this.#passed.has(index))
    await this.#round(left())
    if (this.#isOver) return undefined

    const [root] = this.#failures
    const { index, failure } = this.#failures.find((each) => each.index >= after)!
    // What the player has learnt on the stray, rightly or not, may be what stops it.
    stage.run.events.emit('forget')
    // A beat that is played out of its turn may leave a dialogue open.
    const carryOn = () => leaveMenus(stage, features)
    async function getBack() {
      await carryOn()
      for (const step of hasActed ? fetchesOf(stage, study, features) : []) await stage.take(step, LIMIT.fetching)
      return (await wayBack.find(trail)) || (hasActed && wayBack.walkToStart())
    }
    const isBack = await stage.turn('tries to get back', getBack)
    const starts = new Set(STEPS_BACK.map((back) => Math.max(0, root.index - back)))
    await this.#round(left())
    for (const start of isBack ? starts : []) {
      if (!this.#isOver) await carryOn()
      await this.#round(all.slice(start))
    }
    if (this.#isOver) return undefined

    const { run } = stage
    const hasView = run.page.renders.view !== undefined
    const hasEnded = !hasView || isCanvasCovered(run) || (!wayBack.hasStirred && this.#departure.hasNews())
    const { kind } = root.failure.facts
    const isAiling = kind === 'nothing-to-see' || (kind === 'dead-loop' && run.frame - run.lastLiveFrame > run.fps)
    return {
      root: { beat: stage.beats[root.index].name, kind, reason: root.failure.reason },
      beat: stage.beats[index].name,
      reason: failure.reason,
      isCutOff: !isBack && !hasEnded && !isAiling,
      ailment: isAiling && !hasEnded ? kind : undefined,
      ground: strayedTo && hasView ? groundUnder(run, strayedTo, this.#study.body!.height) : undefined,
    }
  }

  async #round(indices: number[]) {
    let inARow = 0
    for (const index of indices) {
      if (this.#isOver) return
      const isHopeless = inARow >= MOST_IN_A_ROW && index > this.#departure.after && !this.#needed.has(index)
      if (isHopeless) continue
      const failure = holdsNow(this.#stage, this.#study, index) ? undefined : await this.#playBeat(index)
      // What is asserted after the win, such as a score, is no part of winning.
      const isAfterthought = index > this.#lastGoal && this.#lastGoal >= 0 && !this.#needed.has(this.#lastGoal)
      if (!failure || (isAfterthought && ['assertion', 'check'].includes(failure.facts.kind)))
        this.#needed.delete(index)
      if (failure) this.#failures.push({ index, failure })
      // Many a beat can be done only once.
      if (!this.#passed.has(index)) inARow = failure ? inARow + 1 : 0
      if (!failure) this.#passed.add(index)
    }
  }

  /** With no guard but its goal: the others say how the walkthrough plays, and not whether the game can be won. */
  #playBeat(index: number): Promise<Failure | undefined> {
    const stage = this.#stage
    const { run, play } = stage
    const { name, guards, body } = stage.beats[index]
    const allowed = LIMIT.times * this.#study.seconds[index + 1]
    this.playing = name
    return stage.turn(name, async () => {
      const { seq } = run.log
      let before: unknown
      const isMet = () => holds(stage, this.#study, index, seq, before)
      run.isGoalMet = guards.achieves && isMet
      const stalledFor = watchForStall(run, this.#study)
      const work = () => {
        before = guards.before?.(play)
        return body(play)
      }
      const givesUp = () => stalledFor() > allowed + 2 * patienceOf(this.#study)
      const failure = await stage.attempt(allowed + LIMIT.walking, work, givesUp)
      run.isGoalMet = undefined
      if (!guards.achieves || stage.isOver) return failure
      if (!failure) await stage.wait(WAIT_FOR_GOAL.times * this.#study.waits[index + 1] + WAIT_FOR_GOAL.more, isMet)
      if (isMet()) return undefined
      return failure ?? new Failure('goal-not-met', `\`achieves\` does not come to hold: ${sourceOf(guards.achieves)}`)
    })
  }
}
