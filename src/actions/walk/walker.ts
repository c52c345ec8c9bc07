import { Vector3 } from 'three'
import { skipTest } from '../../drivers/aim/body.ts'
import { moveOf, type Input } from '../../drivers/controls.ts'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { place } from '../../text/wording.ts'
import { remark } from '../action.ts'
import { CAREFUL } from '../route/doubt.ts'
import type { Build } from '../route/grid.ts'
import { Terrain } from '../route/terrain.ts'
import { shellAround } from './glide.ts'
import { Hazards } from './hazards.ts'
import { Keys } from './keys.ts'
import { Motion } from './motion.ts'
import { Decks } from './platforms/decks.ts'
import { Training } from './platforms/training.ts'
import { buildsOf, measure, type Proven, type Stature } from './stature.ts'
import { TeleportWatch } from './teleports.ts'
import { Timetables } from './timetable.ts'
import { wayOfMoving } from './ways/index.ts'
import type { Mover } from './ways/way.ts'

/** Seconds between looks at what has changed in the scene. */
const LOOK_EVERY = 0.5
const LONGEST_FALL = '5s'
/** A new measure of the height must differ by this share to count. */
const GROWTH = 0.15

/** The body that walks, and all that walking has taught of it and of the ground. One for each load of the page. */
export class Walker {
  readonly run: Run
  readonly terrain: Terrain
  readonly motion: Motion
  readonly keys: Keys
  /** The inputs that `controls.move` names, by purpose. */
  readonly inputs: Partial<Record<string, Input>>
  readonly mover: Mover
  readonly teleports = new TeleportWatch()
  readonly proven: Proven = {}
  readonly timetables: Timetables
  readonly hazards = new Hazards(this)
  readonly decks = new Decks(this)
  readonly training = new Training(this)
  /** Whether this walk holds the `run` key. */
  isRunning = false
  /** Whether more than its keys moves the body, as in the air or on a deck, so that its steps teach nothing of them. */
  isCarried = false
  /** Whether it is on a leap, which it has to finish. */
  isCommitted = false
  /** Whether each pair of keys has been tried. */
  hasBearings = false
  /** Whether a jump has ever lifted the body. */
  hasJumped = false
  /** Whether one that was left to a route has failed, so that each is now planned as a leap. */
  hasMissedJump = false
  /** Counts the changes to the scene that may have changed a route. */
  changes = 0
  /** Things that count even while they move, until a frame. */
  readonly bumped = new WeakMap<object, number>()
  /** May end the walk, by throwing. */
  afterTick: (() => void) | undefined
  #statures: Stature[] = []
  #stature!: Stature
  #lookedAt = -Infinity
  #glancedAt = 0

  constructor(run: Run) {
    this.run = run
    this.terrain = new Terrain(this.hazards)
    this.motion = new Motion(run)
    this.timetables = new Timetables(run, this.motion.sampleTicks)
    this.keys = new Keys(run)
    const move = moveOf(run.definition.controls)
    this.inputs = typeof move === 'object' ? move : {}
    this.mover = wayOfMoving(move)!.create(this, move)
  }

  get build(): Build {
    return this.terrain.build
  }

  get feet(): Vector3 {
    const { position } = this.motion
    return position.clone().setY(position.y - this.#stature.lift)
  }

  /** Notes where the body is, and takes a first measure of it. That may be in mid-air, so it holds only until it sets off. */
  find(): void {
    this.motion.observe(false)
    if (this.#statures.length > 0) return
    this.#stature = measure(this.run)
    this.refit()
  }

  /** The middle one of the last few measures counts, since the body may be over a hole or a bush. */
  #measure() {
    const statures = (this.#statures = [...this.#statures.slice(-4), measure(this.run)])
    const middle = statures.toSorted((a, b) => a.height - b.height)[(statures.length - 1) >> 1]
    if (statures.length === 1 || Math.abs(middle.height / this.#stature.height - 1) > GROWTH) this.#stature = middle
    this.refit()
  }

  refit(): void {
    const { walk } = this.run.definition.controls ?? {}
    this.terrain.fit(buildsOf(this.#stature, walk, this.inputs.jump !== undefined, this.proven))
  }

  /** Gets ready to plan. A body that is still under way from the last walk loses no tick to it. */
  async setOff(running: boolean): Promise<void> {
    const { run, motion, terrain } = this
    const isUnderWay = motion.isTracking && run.frame - this.#lookedAt <= 2 * LOOK_EVERY * run.fps
    this.teleports.seen = []
    await this.mover.prepare()
    if (running !== this.isRunning) motion.forgetPace()
    this.isRunning = running
    if (!isUnderWay || !motion.isTracking) {
      await this.land()
      this.#measure()
    } else if (motion.speed === 0) await this.watch()
    if (this.#statures.every(({ grounded }) => !grounded)) terrain.layFloor(this.feet.y)
    terrain.noteStandingAt(this.feet)
    const shell = motion.glide > 0 && shellAround(this)
    if (shell) terrain.notePassable(shell)
    terrain.ageBarriers()
  }

  /** Waits out a fall, as from a spawn in the air. */
  async land(): Promise<void> {
    const { motion, run } = this
    motion.observe(false)
    await this.watch()
    const last = run.frame + run.ticksIn(LONGEST_FALL)
    const isFast = () => Math.abs(motion.climb) > 0.3 * this.build.height
    for (let before = 0; run.frame < last && (isFast() || motion.climb < 1.3 * Math.min(0, before) - 1e-9);) {
      if (this.decks.underfoot) return
      before = motion.climb
      await this.watch()
    }
  }

  /** Ticks for one sample of the motion, and looks for what changes in the scene meanwhile. */
  async watch(): Promise<void> {
    this.#lookedAt = this.run.frame - Math.round(LOOK_EVERY * this.run.fps)
    this.#lookAround()
    for (let tick = 0; tick < this.motion.sampleTicks; tick++) await this.tick()
  }

  async tick(): Promise<void> {
    await this.run.step()
    if (this.#wasTeleported()) {
      this.motion.forgetTrail()
      this.motion.observe(false)
    } else if (this.isCarried) this.motion.observe(false)
    else {
      this.motion.observe(this.mover.pushing)
      this.mover.learn()
    }
    this.#lookAround()
    this.afterTick?.()
  }

  #wasTeleported(): boolean {
    const { run, motion, build } = this
    if (!motion.wasSeenOnLastTick) return false
    const [from, to] = [motion.position, bodyOf(run).position]
    const speed = Math.hypot(Math.max(motion.top, motion.speed), motion.climb)
    if (!this.teleports.isTeleport(from, to, { height: build.height, speed, fps: run.fps })) return false
    remark(run, `the game moved the body from ${place(from)} to ${place(to)}`)
    return true
  }

  #lookAround() {
    const { run, terrain } = this
    const late = run.frame - this.#lookedAt - Math.round(LOOK_EVERY * run.fps)
    if (late === 0) {
      terrain.scenery.glance(run.view.scene, skipTest(run))
      this.#noteMoves()
    }
    if (late < this.motion.sampleTicks) return
    this.#lookedAt = run.frame
    const counts = (object: object) => (this.bumped.get(object) ?? 0) > run.frame
    if (terrain.forget(terrain.scenery.take(run.view.scene, skipTest(run), this.build.height, counts))) this.changes++
    this.#noteMoves()
    if (this.decks.leaveOutOfMesh()) this.changes++
  }

  #noteMoves() {
    const { run, terrain } = this
    if (terrain.forget(this.hazards.look())) this.changes++
    this.decks.look(run.time - this.#glancedAt)
    this.#glancedAt = run.time
  }

  /** How far the body can go in a direction, up to a limit. */
  clearance(direction: Vector3, limit: number): number {
    const { feet } = this
    const mesh = this.terrain.meshFor(CAREFUL, feet)
    const { grid } = mesh
    const from = mesh.snap(grid.toMesh(feet), 2 * grid.erosion, grid.height / 2)
    if (!from) return limit
    const to = from.at.clone().addScaledVector(direction, limit / grid.cell)
    mesh.around(from.at.clone().lerp(to, 0.5), limit / grid.cell / 2 + 1)
    return Math.min(1, mesh.query.raycast(from.ref, from.at, to).t) * limit
  }

  /** Gives back what outlives a walk. */
  free(): void {
    this.terrain.free()
    this.timetables.stop()
  }

  release(): void {
    this.mover.release()
    this.keys.release()
  }
}
