import type { Failure } from '../../drivers/failure.ts'
import { watchForNews } from '../../health/canvas.ts'
import { changesBetween, isAmong, isSlight, isUpheaval } from '../changes.ts'
import type { Errand, Outcome, Study, TriedOffer } from '../protocol.ts'
import { isMove, placeOf, type Step } from '../steps.ts'
import { fallOf } from './escape.ts'
import { featuresOf } from './features.ts'
import { Finish, type Departure } from './finish.ts'
import { Goals } from './goals.ts'
import { fetchesOf } from './retreat.ts'
import type { Stage } from './stage.ts'
import { Stepper } from './stepper.ts'
import { survey } from './survey.ts'
import { WayBack } from './way-back.ts'

/** In seconds: the pause after the last step, and the most that the health checks may then take. */
const PAUSE = 1
const LIMIT = 40
/** In seconds: a rest of the walkthrough that takes much longer than a walk back. */
const LONG_REST = 12
const TRAIL_EVERY = 0.1
/** Offers in a row that may fail before the body is taken to be stuck. */
const MOST_MISSES = 4

type Ending = Pick<Outcome, 'survey' | 'isBack' | 'isWon' | 'defeat' | 'escape'>

/** One stray from the walkthrough, on a stage that has been played up to its start. */
export class Outing {
  readonly #stage: Stage
  readonly #study: Study
  readonly #errand: Errand
  readonly #stepper: Stepper
  readonly #departure: Departure
  readonly #tried: TriedOffer[] = []
  #features: string[]
  #isBack = false
  /** The offers in a row that have failed. */
  #misses = 0
  /** An offer has taken the body through what may be a wall. All that goes wrong beyond it would be the same bug. */
  #hasBroken = false

  constructor(stage: Stage, study: Study, errand: Errand) {
    this.#stage = stage
    this.#study = study
    this.#errand = errand
    const { after } = errand
    const features = (this.#features = featuresOf(stage, study))
    const [goals, wayBack] = [new Goals(stage, study, after), new WayBack(stage, study, after)]
    this.#departure = { after, features, goals, wayBack, hasNews: watchForNews(stage.run) }
    stage.leave()
    stage.run.measures.forgoesCrossings = !study.crosses
    this.#stepper = new Stepper(stage, study)
  }

  get #isOver(): boolean {
    return this.#stepper.isOver || this.#hasBroken
  }

  get #isStuck(): boolean {
    return this.#misses >= MOST_MISSES
  }

  async play(): Promise<Outcome> {
    const [stage, study, stepper] = [this.#stage, this.#study, this.#stepper]
    const changes = await stage.turn('strays', () => this.#stray())
    const { steps, contacts, passage, stranding, at } = stepper
    const every = Math.ceil(TRAIL_EVERY * stage.run.fps)
    const trail = stepper.trail.filter((_, tick) => tick % every === 0).map((feet) => placeOf(feet, study.body!.height))

    const finish = new Finish(stage, study, this.#departure)
    const ending = this.#isOver ? { escape: stranding } : await this.#end(finish)
    // The way out of a menu or a room is then what led to it.
    if (stage.fault && finish.playing === undefined)
      steps.push(...finish.retreat.map((step) => ({ step, hasFailed: false, seconds: 0 })))
    const harm = { ...ending, ...(stage.fault && this.#harmOf(stage.fault, finish.playing)) }
    return {
      steps,
      tried: this.#tried,
      changes,
      trail,
      at,
      contacts,
      passage,
      ...harm,
      escape: this.#hasBroken ? undefined : harm.escape,
      seconds: stage.run.time,
      isLost: stage.isLost,
      isStuck: this.#isStuck,
      excuse: finish.isWon ? undefined : stage.deadEnd?.reason,
    }
  }

  /** Gives what the errand's own steps changed. */
  async #stray(): Promise<string[]> {
    const [stage, stepper] = [this.#stage, this.#stepper]
    for (const step of this.#errand.steps) await stepper.take(step)
    const changes = this.#takeChanges()
    await this.#tryOffers()
    if (!stepper.stranding) await stage.wait(PAUSE)
    await stepper.awaitLanding()
    if (!stage.isOver) await stage.attempt(LIMIT, () => stage.session.health.afterBeat())
    return changes
  }

  async #tryOffers() {
    const { run } = this.#stage
    const { offers = [], dull = [], atLeast = 0, ending, mayUndo } = this.#errand
    const began = run.time
    let hasChanged = false
    for (const offer of offers) {
      if (this.#isOver || this.#isStuck) return
      const before = this.#features
      const tried = await this.#try(offer)
      this.#misses = tried.isDone ? 0 : this.#misses + 1
      if (ending === 'back' && tried.isDone && !this.#isOver) this.#isBack = await this.#departure.wayBack.walk(true)
      if (this.#isBack || isUpheaval(tried.changes)) return
      if (mayUndo && offer !== offers.at(-1) && !isMove(offer.at(-1)!)) tried.isUndone = await this.#undo(tried, before)
      hasChanged ||= !tried.isUndone && tried.changes.some((change) => !isAmong(dull, change))
      if (tried.isUndone === false || (hasChanged && run.time - began >= atLeast)) return
    }
  }

  async #try(offer: Step[]): Promise<TriedOffer> {
    const stepper = this.#stepper
    const from = stepper.steps.length
    let isDone = true
    for (const step of offer) isDone &&= await stepper.take(step)
    const changes = this.#takeChanges()
    const features = changes.length > 0 ? this.#features : undefined
    this.#tried.push({ from, to: stepper.steps.length, isDone, changes, features, at: stepper.at })
    this.#hasBroken = stepper.passage !== undefined && this.#errand.ending !== 'back'
    return this.#tried.at(-1)!
  }

  /** Picks up what an offer has let go, which is much quicker than a new run. Undefined if it has let go of nothing. */
  async #undo({ changes }: TriedOffer, before: string[]): Promise<boolean | undefined> {
    if (!changes.some((change) => change.startsWith('no carries '))) return undefined
    for (const step of fetchesOf(this.#stage, this.#study, before)) await this.#stepper.take(step)
    this.#takeChanges()
    return changesBetween(before, this.#features).every(isSlight)
  }

  #takeChanges(): string[] {
    const before = this.#features
    if (!this.#stage.run.ended) this.#features = featuresOf(this.#stage, this.#study)
    return [...changesBetween(before, this.#features), ...this.#stepper.takeMoves()]
  }

  async #end(finish: Finish): Promise<Ending> {
    const [stage, study, { steps, trail }] = [this.#stage, this.#study, this.#stepper]
    const { after, ending } = this.#errand
    if (ending === 'survey') return { survey: stage.session.unhurried(() => survey(stage, study)) }
    if (ending === 'back') return { isBack: this.#isBack || (await this.#departure.wayBack.walk()) }
    if (ending === 'start over') return { isWon: await finish.startOver() }
    if (ending === 'stop' || after === stage.beats.length || (await this.#isAsBefore())) return {}
    const hasActed = steps.some(({ step, hasFailed }) => !isMove(step) && !hasFailed)
    const defeat = await finish.play([...trail], hasActed)
    // A game may say something as the body falls, which keeps the health check quiet.
    const escape = defeat && this.#stepper.isFalling ? fallOf(stage.run, trail, study.body!.height) : undefined
    return { defeat, isWon: finish.isWon, escape }
  }

  /** Whether a search has changed nothing, and the body is back, so that a long walkthrough need not be played to its end. */
  async #isAsBefore(): Promise<boolean> {
    const { after, steps, mayTurnBack } = this.#errand
    const { seconds, body } = this.#study
    const rest = seconds.slice(after + 1).reduce((sum, each) => sum + each)
    const isUnchanged = steps.length === 0 && this.#tried.every(({ changes }) => changes.length === 0)
    if (!mayTurnBack || !isUnchanged || rest < LONG_REST || !body || body.flies) return false
    return this.#stage.turn('turns back', () => this.#departure.wayBack.walk(true))
  }

  #harmOf({ facts: { kind, subject }, reason }: Failure, beat: string | undefined): Pick<Outcome, 'escape' | 'fault'> {
    const { body } = this.#study
    const { trail } = this.#stepper
    if (kind === 'endless-fall' && body && trail.length > 0)
      return { escape: fallOf(this.#stage.run, trail, body.height) }
    return { fault: { kind, subject, reason: reason.replace(/^game\.tickUntil: /, ''), beat } }
  }
}
