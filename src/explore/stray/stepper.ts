import { Vector3 } from 'three'
import { locate } from '../../drivers/locate.ts'
import { TELEPORT } from '../changes.ts'
import type { Contact, Escape, PlayedStep, Study } from '../protocol.ts'
import { isMove, literal, placeOf, type Mark, type Place, type Step } from '../steps.ts'
import { Push } from './contacts.ts'
import { strandingOf } from './escape.ts'
import { feetOf, isInWorld } from './features.ts'
import type { Stage } from './stage.ts'
import { patienceOf, watchForStall } from './stall.ts'
import { leniently } from './things.ts'

/** In seconds: the most that a step may take, the pause after a verb, the longest fall, and how long a fall is watched. */
const LIMIT = { step: 40, click: 3 }
const PAUSE = 0.3
const LONGEST_FALL = 15
const GLANCE = 0.1
/** In heights of the body: a second's drop that is a fall, and a move that puts a thing somewhere else. */
const FALLING = 1
const SHIFT = 1.5
/** A stride is a teleport if it is so many heights of the body, and so many times the stride before it. */
const TELEPORT_STRIDE = { heights: 1.5, times: 4 }

function limitOf([call, time]: Step): number {
  if (call === 'tick') return Number.parseFloat(time as string) + 1
  return call === 'click' ? LIMIT.click : LIMIT.step
}

/** Takes the steps of a stray, and keeps what they show. */
export class Stepper {
  readonly steps: PlayedStep[] = []
  /** The feet on each tick. */
  readonly trail: Vector3[] = []
  /** What has stopped the body, and what the last step passed through. */
  readonly contacts: Contact[] = []
  passage: Contact | undefined
  /** The body stands outside the level. */
  stranding: Escape | undefined
  readonly #stage: Stage
  readonly #study: Study
  #push: Push | undefined
  #teleports = 0
  #moves: string[] = []

  constructor(stage: Stage, study: Study) {
    this.#stage = stage
    this.#study = study
    stage.run.events.on('tick', () => this.#afterTick())
  }

  get isOver(): boolean {
    return this.#stage.isOver || this.stranding !== undefined
  }

  /** Where the feet were last seen. */
  get at(): Place | undefined {
    const feet = this.trail.at(-1)
    return feet && placeOf(feet, this.#study.body!.height)
  }

  get isFalling(): boolean {
    const { body } = this.#study
    const ticks = Math.ceil(GLANCE * this.#stage.run.fps)
    const [earlier, now] = [this.trail.at(-1 - ticks), this.trail.at(-1)]
    return Boolean(body && !body.flies && earlier && earlier.y - now!.y > FALLING * GLANCE * body.height)
  }

  /** A change for each thing that has been moved since the last call, the body included. */
  takeMoves(): string[] {
    return this.#moves.splice(0)
  }

  async awaitLanding(): Promise<void> {
    if (this.isFalling && !this.#stage.isOver) await this.#stage.wait(LONGEST_FALL, () => !this.isFalling)
  }

  /** Says whether the step came off, or as good as. */
  async take(step: Step): Promise<boolean> {
    if (this.isOver) return false
    const { run } = this.#stage
    const { body } = this.#study
    const [call, ...args] = step
    const mark = (call === 'act' ? args[1] : args[0]) as Mark | undefined
    const [from, teleports] = [isMove(step) ? undefined : this.#placeOf(mark), this.#teleports]
    const hasPassed = await this.#play(step)
    const isTeleported = this.#teleports > teleports
    if (isTeleported) this.#moves.push(TELEPORT)
    if (this.isOver) return false

    const [to, end] = [from && this.#placeOf(mark), feetOf(run, this.#study)]
    const shift = SHIFT * (body?.height ?? 0.3)
    if (from && to && to.distanceTo(from) > shift / 3 && !(end && to.distanceTo(end) < shift))
      this.#moves.push(`moved ${literal(mark)} to ${to.divideScalar(shift).round().toArray().join()}`)
    if (end && body?.isGrounded && !body.flies && isMove(step)) this.stranding = strandingOf(run, end, body.height)
    if (hasPassed || call !== 'walkTo' || !body) return hasPassed
    // A body may stand well above the ground that is drawn.
    const isOverIt = end && Array.isArray(mark) && Math.hypot(end.x - mark[0], end.z - mark[2]) < body.height / 3
    return isTeleported || Boolean(isOverIt)
  }

  async #play(step: Step): Promise<boolean> {
    const [stage, study] = [this.#stage, this.#study]
    const { run } = stage
    const [call, goal] = step
    const [began, feet, teleports] = [run.time, feetOf(run, study), this.#teleports]
    if (call === 'headFor' && feet)
      this.#push = new Push(run, study.body!.height, feet, new Vector3(...(goal as Place)))
    const stalledFor = watchForStall(run, study)
    // A walk would go on from wherever the game puts the body, and into the same pit or portal again.
    const isInVain = () => this.#teleports > teleports || stalledFor() > patienceOf(study)
    const failure = await stage.take(step, limitOf(step), call === 'walkTo' ? isInVain : undefined)
    const cap = call === 'walkTo' && failure?.facts.kind === 'cap' ? run.time - began : undefined

    const contact = !run.ended && isInWorld(run) ? this.#push?.end() : undefined
    this.#push = undefined
    this.passage = contact?.isPassed ? contact : undefined
    if (contact && !contact.isPassed) this.contacts.push(contact)
    if (!isMove(step) && !failure) await stage.wait(PAUSE)
    await this.awaitLanding()
    this.steps.push({ step, hasFailed: Boolean(failure) && !stage.isOver, cap, seconds: run.time - began })
    return !failure
  }

  #placeOf(mark: Mark | undefined): Vector3 | undefined {
    if (typeof mark !== 'string' && typeof mark !== 'number') return undefined
    return leniently(() => locate(this.#stage.run, mark).position)
  }

  #afterTick() {
    const feet = feetOf(this.#stage.run, this.#study)
    if (!feet) return
    const [before, last] = this.trail.slice(-2)
    const { heights, times } = TELEPORT_STRIDE
    const longest = last && Math.max(heights * this.#study.body!.height, times * before.distanceTo(last))
    if (last && last.distanceTo(feet) > longest) this.#teleports++
    this.trail.push(feet)
    this.#push?.afterTick(feet)
  }
}
