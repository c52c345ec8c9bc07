// Plays the rest of the walkthrough after a stray, as a player would who wants to win and is not proud.

import { Vector3 } from 'three'
import { Failure } from '../../drivers/failure.ts'
import { isCanvasCovered } from '../../health/canvas.ts'
import { sourceOf } from '../../text/wording.ts'
import type { Defeat, Study } from '../protocol.ts'
import { groundUnder } from './escape.ts'
import type { Goals } from './goals.ts'
import { leaveMenus, returnToRoom } from './retreat.ts'
import type { Stage } from './stage.ts'
import { feetOf } from './features.ts'

import { UP } from './things.ts'

/** A beat may take so many times as long as in the walkthrough, and so many seconds more. */
const LIMIT = { times: 2, more: 30 }
const WAIT_FOR_GOAL = { times: 1.5, more: 3 }
/** After this many failures in a row, only the beats that win are still tried. */
const MOST_IN_A_ROW = 2
/** How many beats before the one that failed each new try begins. */
const STEPS_BACK = [0, 2, Infinity]

/** In heights of the body. */
const NEAR = 0.6
const SCRAMBLE = 3
const STIR = 0.05

export interface Departure {
  after: number
  goals: Goals
  /** Where the feet were. */
  home: Vector3 | undefined

  /** The state of the game. */
  features: string[]
  /** Whether the page has since come to say something new. */
  hasNews: () => boolean
}

export class Finish {
  /** The beat that is playing, or played last. */
  playing: string | undefined
  readonly #stage: Stage
  readonly #study: Study
  readonly #departure: Departure
  /** The beats that have yet to pass, of those that say that the game is won. */
  readonly #needed: Set<number>
  readonly #lastGoal: number
  readonly #failures: { index: number; failure: Failure }[] = []
  #hasStirred = false

  constructor(stage: Stage, study: Study, departure: Departure) {
    this.#stage = stage
    this.#study = study
    this.#departure = departure
    const { beats } = stage
    this.#lastGoal = beats.findLastIndex(({ guards }) => guards.achieves)
    this.#needed = new Set([...beats.keys()].slice(Math.max(departure.after, this.#lastGoal)))
  }

  get isWon(): boolean {
    return this.#needed.size === 0
  }

  get #isOver(): boolean {
    return this.isWon || this.#stage.isOver
  }

  /** Undefined if the game is won, lost fairly, or fails a health check. */
  async play(): Promise<Defeat | undefined> {
    const stage = this.#stage
    const { after, goals, features } = this.#departure
    const all = [...stage.beats.keys()]
    const met = all.filter((index) => goals.isMetEarly(index))
    for (const index of met) this.#needed.delete(index)
    if (!this.#isOver) await leaveMenus(stage, features)
    if (!this.#isOver && met.length === 0) await returnToRoom(stage, this.#study, features)
    const strayedTo = feetOf(stage.run, this.#study)
    await this.#round(all.filter((index) => (index < after ? goals.isUndone(index) : !met.includes(index))))
    if (this.#isOver) return undefined

    const [root] = this.#failures
    const { index, failure } = this.#failures.find((each) => each.index >= after)!
    const isBack = await stage.turn('tries to get back', () => this.#getBack())
    const starts = new Set(STEPS_BACK.map((back) => Math.max(0, root.index - back)))
    for (const start of isBack ? starts : [root.index]) await this.#round(all.slice(start))
    if (this.#isOver) return undefined

    const { run } = stage
    const hasView = run.page.renders.view !== undefined
    const hasEnded = !hasView || isCanvasCovered(run) || (!this.#hasStirred && this.#departure.hasNews())
    const { kind } = root.failure.facts
    const isAiling = kind === 'nothing-to-see' || (kind === 'dead-loop' && run.frame - run.lastLiveFrame > run.fps)
    return {
      root: stage.beats[root.index].name,
      beat: stage.beats[index].name,
      reason: failure.reason,
      isCutOff: !isBack && !hasEnded && !isAiling,
      ailment: isAiling && !hasEnded ? kind : undefined,
      ground: strayedTo && hasView ? groundUnder(run, strayedTo, this.#study.body!.height) : undefined,
    }
  }

  async #round(indices: number[]) {
    const { goals } = this.#departure
    let inARow = 0
    for (const index of indices) {
      if (this.#isOver) return
      const isHopeless = inARow >= MOST_IN_A_ROW && index > this.#departure.after && !this.#needed.has(index)
      if (isHopeless) continue
      const failure = goals.holdsNow(index) ? undefined : await this.#playBeat(index)
      // What is asserted after the win, such as a score, is no part of winning.
      const isAfterthought = index > this.#lastGoal && this.#lastGoal >= 0 && !this.#needed.has(this.#lastGoal)
      if (!failure || (isAfterthought && ['assertion', 'check'].includes(failure.facts.kind)))
        this.#needed.delete(index)
      if (failure) this.#failures.push({ index, failure })
      inARow = failure && index >= this.#failures[0].index ? inARow + 1 : 0
    }
  }

  /** With no guard but its goal: the others say how the walkthrough plays, and not whether the game can be won. */
  #playBeat(index: number): Promise<Failure | undefined> {
    const stage = this.#stage
    const { run, play } = stage
    const { name, guards, body } = stage.beats[index]
    const usual = this.#study.seconds[index + 1]
    this.playing = name
    return stage.turn(name, async () => {
      const { seq } = run.log
      let before: unknown
      const isMet = () => this.#departure.goals.holds(index, seq, before)
      run.isGoalMet = guards.achieves && isMet
      const failure = await stage.attempt(LIMIT.times * usual + LIMIT.more, () => {
        before = guards.before?.(play)
        return body(play)
      })
      run.isGoalMet = undefined
      if (!guards.achieves || stage.isOver) return failure
      if (!failure) await stage.wait(WAIT_FOR_GOAL.times * this.#study.waits[index + 1] + WAIT_FOR_GOAL.more, isMet)
      if (isMet()) return undefined
      return failure ?? new Failure('goal-not-met', `\`achieves\` does not come to hold: ${sourceOf(guards.achieves)}`)
    })
  }

  /** Walks to where the walkthrough goes, and scrambles if there is no route. True also where nothing walks. */
  async #getBack(): Promise<boolean> {
    const stage = this.#stage
    const { body } = this.#study
    const { home } = this.#departure
    const feet = () => feetOf(stage.run, this.#study)
    if (!body || body.flies || !home || !feet()) return true
    if (await this.walkBack()) return true
    const start = feet()
    if (!start) return true
    const way = home.clone().sub(start).setY(0)
    if (way.lengthSq() === 0) way.setX(1)
    for (let turn = 0; turn < 4 && !stage.isOver; turn++) {
      const goal = way
        .clone()
        .applyAxisAngle(UP, (turn * Math.PI) / 2)
        .setLength(SCRAMBLE * body.height)
        .add(start)
      await stage.attempt(LIMIT.more, () => stage.play.player.headFor(goal, { jump: body.jumps }))
      this.#hasStirred ||= (feet()?.distanceTo(start) ?? 0) > STIR * body.height
      const hasClimbed = (feet()?.y ?? -Infinity) > start.y + STIR * body.height
      if ((hasClimbed || turn === 3) && (await this.walkBack())) return true
    }
    return false
  }

  async walkBack(): Promise<boolean> {
    const stage = this.#stage
    const { body, trails } = this.#study
    const { home, after } = this.#departure
    const near = NEAR * body!.height
    const off = (place: Vector3) => feetOf(stage.run, this.#study)?.distanceTo(place) ?? Infinity
    const ahead = trails[after + 1].map((place) => new Vector3(...place)).sort((a, b) => off(a) - off(b))
    for (const place of [home!, ...ahead.slice(0, 1)]) {
      if (off(place) > near && !stage.isOver)
        await stage.attempt(LIMIT.more, () => stage.play.player.walkTo(place, { reach: near / 2 }))
      if (off(place) <= near) return true
    }
    return false
  }
}
