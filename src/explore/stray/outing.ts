import { Vector3 } from 'three'
import type { Failure } from '../../drivers/failure.ts'
import { locate } from '../../drivers/locate.ts'
import { watchForNews } from '../../health/canvas.ts'
import { changesBetween, isAmong, isUpheaval, TELEPORT } from '../changes.ts'
import type { Errand, Outcome, Study } from '../protocol.ts'
import { isMove, literal, placeOf, type Mark, type Place, type Step } from '../steps.ts'
import { Push } from './contacts.ts'
import { fallOf, strandingOf } from './escape.ts'
import { featuresOf, feetOf, isInWorld } from './features.ts'
import { Finish } from './finish.ts'
import { Goals } from './goals.ts'
import type { Stage } from './stage.ts'
import { patienceOf, watchForStall } from './stall.ts'
import { survey } from './survey.ts'
import { WayBack } from './way-back.ts'

/** In seconds: the most that a step may take, the pause after a verb and after the last step, and the longest fall. */
const LIMIT = { step: 40, click: 3 }
const PAUSE = { verb: 0.3, end: 1 }
const LONGEST_FALL = 15
const TRAIL_EVERY = 0.1
/** Offers in a row that may fail before the body is taken to be stuck. */
const MOST_MISSES = 4
/** In heights of the body: a second's drop that is a fall, a move that puts a thing somewhere else, and a tick's that is a teleport. */
const FALLING = 1
const SHIFT = 1.5
const LEAP = 1.5

/** One stray from the walkthrough, on a stage that has been played up to its start. */
export class Outing {
  readonly #stage: Stage
  readonly #study: Study
  readonly #errand: Errand
  readonly #outcome: Outcome = { seconds: 0, steps: [], tried: [], changes: [], trail: [], contacts: [], isLost: false }
  /** The feet on each tick. */
  readonly #trail: Vector3[] = []
  readonly #wayBack: WayBack
  #push: Push | undefined
  #teleports = 0
  /** An offer has taken the body through what may be a wall. All that goes wrong beyond it would be the same bug. */
  #hasBroken = false

  constructor(stage: Stage, study: Study, errand: Errand) {
    this.#stage = stage
    this.#study = study
    this.#errand = errand
    this.#wayBack = new WayBack(stage, study, errand.after)
  }

  get #feet(): Vector3 | undefined {
    return feetOf(this.#stage.run, this.#study)
  }

  /** Where the feet were last seen. */
  get #at(): Place | undefined {
    const feet = this.#trail.at(-1)
    return feet && placeOf(feet, this.#study.body!.height)
  }

  get #isOver(): boolean {
    return this.#stage.isOver || Boolean(this.#outcome.escape) || this.#hasBroken
  }

  async play(): Promise<Outcome> {
    const [stage, study, outcome] = [this.#stage, this.#study, this.#outcome]
    const { run, beats } = stage
    const { after, ending } = this.#errand
    const features = featuresOf(stage, study)
    const goals = new Goals(stage, study, after)
    const departure = { after, features, goals, wayBack: this.#wayBack, hasNews: watchForNews(run) }
    stage.leave()
    run.measures.forgoesCrossings = !study.crosses
    run.events.on('tick', () => this.#afterTick())
    await stage.turn('strays', () => this.#stray(features))
    const height = study.body?.height ?? 1
    const every = Math.ceil(TRAIL_EVERY * run.fps)
    outcome.trail = this.#trail.filter((_, tick) => tick % every === 0).map((feet) => placeOf(feet, height))
    outcome.at = this.#at

    const finish = new Finish(stage, study, departure)
    if (!this.#isOver && ending === 'survey') outcome.survey = stage.session.unhurried(() => survey(stage, study))
    if (!this.#isOver && ending === 'back') outcome.isBack ||= await this.#wayBack.walk()
    if (!this.#isOver && ending === 'start over') {
      await finish.startOver()
      outcome.isWon = finish.isWon
    }
    if (!this.#isOver && ending === 'finish' && after < beats.length) {
      const hasActed = outcome.steps.some(({ step, hasFailed }) => !isMove(step) && !hasFailed)
      outcome.defeat = await finish.play([...this.#trail], hasActed)
      outcome.isWon = finish.isWon
      // A game may say something as the body falls, which keeps the health check quiet.
      if (outcome.defeat && this.#isFalling()) outcome.escape = fallOf(run, this.#trail, height)
    }

    // The way out of a menu or a room is then what led to it.
    if (stage.fault && finish.playing === undefined)
      outcome.steps.push(...finish.retreat.map((step) => ({ step, hasFailed: false, seconds: 0 })))
    if (stage.fault) this.#noteFault(stage.fault, finish.playing)
    if (this.#hasBroken) outcome.escape = undefined
    return {
      ...outcome,
      seconds: run.time,
      isLost: stage.isLost,
      excuse: outcome.isWon ? undefined : stage.deadEnd?.reason,
    }
  }

  async #stray(features: string[]) {
    const [stage, outcome] = [this.#stage, this.#outcome]
    const { steps, offers = [], dull = [], atLeast = 0, ending } = this.#errand
    const look = () => (stage.run.ended ? undefined : featuresOf(stage, this.#study))

    const takeChanges = (more: string[]) => {
      const before = features
      features = look() ?? before
      return [...changesBetween(before, features), ...more]
    }

    const moves: string[] = []
    for (const step of steps) if (!this.#isOver) await this.#do(step, moves)
    outcome.changes = takeChanges(moves)
    const began = stage.run.time
    let [misses, hasChanged] = [0, false]
    for (const offer of offers) {
      if (this.#isOver || misses >= MOST_MISSES) break
      const from = outcome.steps.length
      let isDone = true
      moves.length = 0
      for (const step of offer) isDone &&= !this.#isOver && (await this.#do(step, moves))
      misses = isDone ? 0 : misses + 1
      const changes = takeChanges(moves)
      outcome.tried.push({ from, isDone, changes, features: changes.length > 0 ? features : undefined, at: this.#at })
      this.#hasBroken = outcome.passage !== undefined && ending !== 'back'
      if (ending === 'back' && isDone && !this.#isOver) outcome.isBack = await this.#wayBack.walk(true)
      if (outcome.isBack) break
      hasChanged ||= changes.some((change) => !isAmong(dull, change))
      if (isUpheaval(changes) || (hasChanged && stage.run.time - began >= atLeast)) break
    }
    if (!outcome.escape) await stage.wait(PAUSE.end)
    await this.#awaitLanding()
    if (!stage.isOver) await stage.attempt(LIMIT.step, () => stage.session.health.afterBeat())
  }

  /** Says whether the step passed. `moves` is given a feature for what it has moved. */
  async #do(step: Step, moves: string[]): Promise<boolean> {
    const [stage, outcome] = [this.#stage, this.#outcome]
    const { run } = stage
    const { body } = this.#study
    const [call, ...args] = step
    const [began, feet] = [run.time, this.#feet]
    const mark = (call === 'act' ? args[1] : args[0]) as Mark | undefined
    const from = isMove(step) ? undefined : this.#placeOf(mark)
    if (call === 'headFor' && feet) this.#push = new Push(run, body!.height, feet, new Vector3(...(mark as Place)))
    const limit =
      call === 'tick' ? Number.parseFloat(args[0] as string) + 1 : call === 'click' ? LIMIT.click : LIMIT.step
    const teleports = this.#teleports
    const stalledFor = watchForStall(run, this.#study)
    // A walk would go on from wherever the game puts the body, and into the same pit or portal again.
    const givesUp =
      call === 'walkTo' ? () => this.#teleports > teleports || stalledFor() > patienceOf(this.#study) : undefined
    const failure = await stage.take(step, limit, givesUp)
    const cap = givesUp && failure?.facts.kind === 'cap' ? run.time - began : undefined
    const contact = !run.ended && isInWorld(run) && this.#push?.end()
    this.#push = undefined
    outcome.passage = contact && contact.isPassed ? contact : undefined
    if (contact && !contact.isPassed) outcome.contacts.push(contact)
    if (!isMove(step) && !failure) await stage.wait(PAUSE.verb)
    await this.#awaitLanding()
    outcome.steps.push({ step, hasFailed: Boolean(failure) && !stage.isOver, cap, seconds: run.time - began })
    if (this.#teleports > teleports) moves.push(TELEPORT)
    if (this.#isOver) return false

    const [to, end] = [from && this.#placeOf(mark), this.#feet]
    const shift = SHIFT * (body?.height ?? 0.3)
    if (from && to && to.distanceTo(from) > shift / 3 && !(end && to.distanceTo(end) < shift))
      moves.push(`moved ${literal(mark)} to ${to.divideScalar(shift).round().toArray().join()}`)
    if (end && body?.isGrounded && !body.flies && isMove(step)) outcome.escape = strandingOf(run, end, body.height)
    if (!failure || call !== 'walkTo' || !body) return !failure
    // A body may stand well above the ground that is drawn.
    const isOverIt = end && Array.isArray(mark) && Math.hypot(end.x - mark[0], end.z - mark[2]) < body.height / 3
    return Boolean(isOverIt) || this.#teleports > teleports
  }

  #placeOf(mark: Mark | undefined): Vector3 | undefined {
    if (typeof mark !== 'string' && typeof mark !== 'number') return undefined
    try {
      return locate(this.#stage.run, mark).position
    } catch {
      return undefined
    }
  }

  #afterTick() {
    const feet = this.#feet
    if (!feet) return
    const [before, last] = this.#trail.slice(-2)
    const stride = last ? last.distanceTo(feet) : 0
    if (stride > LEAP * this.#study.body!.height && stride > 4 * before.distanceTo(last)) this.#teleports++
    this.#trail.push(feet)
    this.#push?.afterTick(feet)
  }

  #isFalling(): boolean {
    const { body } = this.#study
    const ticks = Math.ceil(TRAIL_EVERY * this.#stage.run.fps)
    const [earlier, now] = [this.#trail.at(-1 - ticks), this.#trail.at(-1)]
    return Boolean(body && !body.flies && earlier && earlier.y - now!.y > FALLING * TRAIL_EVERY * body.height)
  }

  async #awaitLanding() {
    if (this.#isFalling() && !this.#stage.isOver) await this.#stage.wait(LONGEST_FALL, () => !this.#isFalling())
  }

  #noteFault({ facts: { kind, subject }, reason }: Failure, beat: string | undefined) {
    const { body } = this.#study
    if (kind === 'endless-fall' && body && this.#trail.length > 0)
      this.#outcome.escape = fallOf(this.#stage.run, this.#trail, body.height)
    else this.#outcome.fault = { kind, subject, reason: reason.replace(/^game\.tickUntil: /, ''), beat }
  }
}
