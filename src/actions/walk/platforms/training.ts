import { figure, seconds } from '../../../text/wording.ts'
import { remark } from '../../action.ts'
import type { Walker } from '../walker.ts'
import { Arc } from './arc.ts'
import { tryGround } from './dashes.ts'
import type { Style } from './flight.ts'
import type { Pilot } from './pilot.ts'
import type { Skill } from './skill.ts'
import { goToTrialGround } from './trial-ground.ts'
import { tryAir, tryJump } from './trials.ts'

/** In heights of the body for each second squared. It is the guess for a body that has no jump to show it. */
const GRAVITY = 12
/** Another kind of jump, or of run, is kept if it differs by this share. */
const UNLIKE = 0.15

/** What the body has been found to be able to do, and the trials that are still to be made. */
export class Training {
  /** By whether the `run` key is held. */
  readonly #skills = new Map<boolean, Skill | undefined>()
  readonly #walker: Walker
  /** A held jump first. Undefined until it has been tried. */
  #arcs: Arc[] | undefined
  #triedAt = Infinity
  #hasTriedOthers = false

  constructor(walker: Walker) {
    this.#walker = walker
  }

  get jumps(): boolean {
    return Boolean(this.#arcs?.length)
  }

  /** Whether it has a jump key that has not been ruled out. */
  get mayJump(): boolean {
    const { inputs, build } = this.#walker
    return this.#arcs ? this.jumps : inputs.jump !== undefined && build.jump > 0
  }

  get hasMore(): boolean {
    return this.jumps && !this.#hasTriedOthers
  }

  /** A walk that is asked to run does so throughout. Any other runs only if it must. */
  styles(isRunning: boolean): Style[] {
    const arcs = this.#arcs ?? []
    const drop = Arc.drop(arcs[0]?.gravity ?? GRAVITY * this.#walker.build.height)
    return (isRunning ? [true] : [false, true])
      .map((runs) => this.#skills.get(runs))
      .filter((skill) => skill !== undefined)
      .flatMap((skill) => [drop, ...arcs].map((arc) => ({ skill, arc })))
  }

  /** Drops all that it knows if the jump was tried before that time, and says whether it did. */
  forgetOlderThan(time: number): boolean {
    if (this.#triedAt >= time) return false
    this.#skills.clear()
    this.#arcs = undefined
    this.#triedAt = Infinity
    this.#hasTriedOthers = false
    return true
  }

  async learnJump(pilot: Pilot): Promise<void> {
    if (this.#arcs || !this.mayJump || !(await goToTrialGround(pilot, false))) return
    const { run, inputs } = this.#walker
    const arc = await tryJump(pilot, 'jump')
    this.#arcs = arc ? [arc] : []
    this.#triedAt = run.time
    for (let tick = 0; arc && tick < pilot.sample; tick++) await pilot.move(undefined)
    if (arc) remark(run, `a jump rises ${figure(arc.apex)}, and lasts ${seconds(arc.timeDownTo(0))}`)
    else remark(run, `${inputs.jump} does not lift the body`)
  }

  /** Says whether the body has that skill. A run that is no faster than a walk is none, unless the walk was asked to run. */
  async learnSkill(pilot: Pilot, runs: boolean): Promise<boolean> {
    if (this.#skills.has(runs) && (this.#skills.get(runs) || !this.#walker.isRunning))
      return Boolean(this.#skills.get(runs))
    if (!(await goToTrialGround(pilot, true))) return false
    const { keys, inputs, build, run, isRunning } = this.#walker
    const [floor, home] = [pilot.floor!.at(run.time), this.#walker.feet]
    await pilot.findBearings()
    keys.hold('run', runs ? inputs.run : undefined)
    const skill = await tryGround(pilot, runs)
    if (!skill) return false
    const halt = () => {
      const [now, { feet }] = [floor.at(run.time), this.#walker]
      if (now.carrier) return pilot.stepTo(now, now.box.getCenter(feet), skill.ground, build.radius / 2)
      const isSafe = now.room(feet) > 1.5 * build.radius
      return pilot.stepTo(isSafe ? now : floor, isSafe ? feet : home, skill.ground, build.radius)
    }
    await halt()
    const isWorth = runs === isRunning || skill.pace > (1 + UNLIKE) * this.#skills.get(false)!.pace
    const arc = this.#arcs?.at(0)
    if (isWorth && arc) {
      await tryAir(pilot, skill, arc)
      await halt()
      const flight = arc.timeDownTo(0)
      const how = `carries ${figure(skill.carry(flight))}, and ${skill.steers(flight) ? 'can' : 'cannot'} be steered`
      remark(run, `a jump${runs ? ` with ${inputs.run}` : ''} ${how}`)
    }
    keys.hold('run', isRunning ? inputs.run : undefined)
    this.#skills.set(runs, isWorth ? skill : undefined)
    return isWorth
  }

  /** For when the plain jump will not do: a tap of the key, a second press in the air, and the `run` key. */
  async learnMore(pilot: Pilot): Promise<void> {
    const { run, inputs } = this.#walker
    const arcs = this.#arcs!
    this.#hasTriedOthers = true
    if (!(await goToTrialGround(pilot, false))) return
    for (const kind of ['hop', 'double jump'] as const) {
      for (let tick = 0; tick < 3 * pilot.sample; tick++) await pilot.move(undefined)
      const arc = await tryJump(pilot, kind)
      if (!arc || Math.abs(arc.apex / arcs[0].apex - 1) < UNLIKE) continue
      arcs.push(arc)
      remark(run, `a ${kind} rises ${figure(arc.apex)}`)
    }
    if (inputs.run !== undefined) await this.learnSkill(pilot, true)
  }
}
