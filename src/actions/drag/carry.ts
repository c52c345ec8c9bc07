import { Vector2, Vector3 } from 'three'
import { clamp } from '../../drivers/aim/angles.ts'
import type { Run } from '../../drivers/run.ts'
import { figure } from '../../text/wording.ts'
import { ObjectEnd, pixelOf, type End } from './ends.ts'
import { Gearing } from './gearing.ts'
import type { Hand } from './hand.ts'
import { Plane } from './plane.ts'

/** Pixels: a piece this near has arrived, and one that has gone less than that has not moved. */
const FINE = 1.5
const STIRRED = 3
/** A piece has come to rest once it, or its distance from the goal, has been steady for this long. */
const STEADY = '60ms'
/** How long to wait for that without getting nearer: at a target that stands, and at one that moves. */
const PATIENCE = { standing: '600ms', moving: '400ms' } as const
/** Moves in a row that may get it no nearer, likewise. */
const MOST_MISSES = { standing: 3, moving: 8 }
/** Seconds by which a piece may trail the hand. */
const LONGEST_LAG = 0.8
/** At a target that moves, a piece has arrived within this share of its size, or more after each miss. */
const ROUGH = 0.1

/**
 * Brings a piece that is in the hand to its target. The hand moves by what is left, waits for the piece, and moves
 * again, so it needs to know neither where the piece hangs from it nor how late it follows.
 */
export class Carry {
  /** Whether the piece has been seen to go with the hand. */
  hasFollowed = false
  readonly #run: Run
  readonly #hand: Hand
  readonly #piece: End
  readonly #target: End
  readonly #plane: Plane | undefined
  readonly #gearing = new Gearing()
  /** Of the target on the screen, in pixels a second. */
  readonly #velocity = new Vector2()
  #goalAt: Vector2 | undefined
  /** From the target to the goal, in the world. */
  readonly #above = new Vector3()
  /** How far the target has gone on the screen. */
  readonly #drift = new Vector2()
  #lead: number
  #misses = 0
  /** From the piece to its goal on the screen, on each of the last few ticks. */
  #errors: Vector2[] = []
  /** Where the piece was on those ticks. */
  #trail: Vector2[] = []

  constructor(run: Run, hand: Hand, piece: End, target: End) {
    this.#run = run
    this.#hand = hand
    this.#piece = piece
    this.#target = target
    this.#lead = 1 / run.fps
    if (piece instanceof ObjectEnd && target instanceof ObjectEnd) this.#plane = new Plane(run, piece, target)
    hand.afterTick = () => this.#observe()
    this.#observe()
  }

  /** Whether the middle of either lies within the other. That is as near as a grid or a magnet may let it come. */
  get isOver(): boolean {
    const [piece, target] = [this.#piece.shown, this.#target.shown]
    if (!piece || !target) return false
    if (!this.#plane) return this.#error.length() <= Math.max(piece.radius, target.radius, STIRRED)
    return this.#error.length() <= STIRRED || this.#plane.isOver
  }

  /** How far off it is, in words. */
  get distance(): string {
    return this.#plane ? figure(this.#plane.gap.length()) : `${Math.round(this.#error.length())} px`
  }

  get #error(): Vector2 {
    return this.#errors.at(-1)!
  }

  get #isMoving(): boolean {
    return this.#velocity.length() > STIRRED
  }

  get #hasArrived(): boolean {
    const size = Math.max(this.#piece.shown?.radius ?? 0, this.#target.shown?.radius ?? 0)
    const tolerance = Math.max(FINE, this.#isMoving ? ROUGH * size * (1 + this.#misses / 2) : 0)
    return this.#errors.every((error) => error.length() <= tolerance)
  }

  get #isSteady(): boolean {
    const slack = Math.min(1, 0.25 + this.#error.length() / 100)
    return [this.#errors, this.#trail].some((all) => all.every((each) => each.distanceTo(all.at(-1)!) < slack))
  }

  #errorNow(): Vector2 | undefined {
    const goal = (this.#plane && pixelOf(this.#run, this.#plane.goal)) ?? this.#target.shown?.middle
    const piece = this.#piece.shown?.middle
    return piece && goal?.sub(piece)
  }

  /** How far the target has taken the goal on the screen since the last tick. */
  #goalStep(): Vector2 {
    const target = this.#target
    const goalNow = () =>
      target instanceof ObjectEnd ? pixelOf(this.#run, target.middle.add(this.#above)) : target.shown?.middle
    const step = this.#goalAt && goalNow()?.sub(this.#goalAt)
    if (this.#plane) this.#above.subVectors(this.#plane.goal, (target as ObjectEnd).middle)
    this.#goalAt = goalNow()
    return step ?? new Vector2()
  }

  #observe() {
    if (this.#piece.isGone && this.#errors.length > 0) return
    const piece = this.#piece.shown?.middle
    const step = this.#goalStep()
    this.#drift.add(step)
    // A game with a fixed time step stands still on some ticks.
    this.#velocity.lerp(step.multiplyScalar(this.#run.fps), Math.min(1, 30 / this.#run.fps))
    const error = this.#errorNow() ?? this.#errors.at(-1) ?? new Vector2()
    this.#errors = [...this.#errors.slice(-this.#run.ticksIn(STEADY)), error]
    if (piece) this.#trail = [...this.#trail.slice(-this.#run.ticksIn(STEADY)), piece]
  }

  /** Ends when the piece has arrived or gone, or can be brought no nearer. */
  async bring(): Promise<void> {
    await this.#wait(this.#follower(this.#hand.at))
    let best = { off: this.#error.length(), place: this.#follower(this.#hand.at) }
    for (; !this.#hasArrived && !this.#piece.isGone; this.#misses++) {
      if (this.#misses >= MOST_MISSES[this.#isMoving ? 'moving' : 'standing']) {
        await this.#hand.glide(best.place)
        return this.#wait(best.place)
      }
      if (this.#isMoving && this.hasFollowed) this.#learnLead()
      await this.#move()
      if (!this.hasFollowed && (this.#misses > 0 || best.off > 100)) return
      const off = this.#error.length()
      if (off < 0.9 * best.off) this.#misses = -1
      if (off < best.off) best = { off, place: this.#follower(this.#hand.at) }
    }
  }

  /** A place for the hand that keeps pace with the target from now on. */
  #follower(place: Vector2): () => Vector2 {
    const ahead = () => this.#drift.clone().addScaledVector(this.#velocity, this.#lead)
    // The target will have moved on by the time that the game hears of the hand.
    const from = ahead().addScaledVector(this.#velocity, -1 / this.#run.fps)
    return () => this.#gearing.handFor(ahead().sub(from)).add(place)
  }

  async #move() {
    const [run, piece] = [this.#run, this.#piece]
    const [hand, wanted] = [this.#hand.at, this.#error]
    const from = piece instanceof ObjectEnd ? piece.middle : piece.shown?.middle
    // The camera may have moved instead, so the piece's old place is seen through it as it is now.
    function moved() {
      const [before, now] = [from instanceof Vector2 ? from : from && pixelOf(run, from), piece.shown?.middle]
      return before && now && !piece.isGone ? now.sub(before) : new Vector2()
    }
    let place = this.#follower(this.#gearing.handFor(wanted).add(hand))
    const hasOvershot = () => this.#error.dot(wanted) < -0.2 * wanted.lengthSq() && wanted.length() > 10 * STIRRED
    await this.#hand.glide(place, hasOvershot)
    if (hasOvershot()) place = this.#follower(this.#hand.at)
    await this.#wait(place)
    if (moved().length() < Math.min(STIRRED, wanted.length() / 2)) return
    this.hasFollowed = true
    this.#gearing.learn(this.#hand.at.sub(hand), moved())
    if (!this.#plane) return
    this.#plane.learn((piece as ObjectEnd).middle.sub(from as Vector3))
    this.#errors = [...this.#errors.slice(0, -1), this.#errorNow() ?? this.#error]
  }

  /** Keeps the hand at a place until the piece has caught up. */
  async #wait(place: () => Vector2) {
    const run = this.#run
    const began = run.frame
    for (let least = Infinity, since = began; !this.#piece.isGone;) {
      await this.#hand.step(place())
      const off = this.#error.length()
      if (off < 0.98 * least) [least, since] = [off, run.frame]
      const isLate = run.frame - since >= run.ticksIn(PATIENCE[this.#isMoving ? 'moving' : 'standing'])
      const isRested = this.#isSteady && run.frame - began > run.ticksIn(STEADY)
      if (this.#hasArrived || isRested || isLate) return
    }
  }

  /** What is left along the target's way is the piece's lag. */
  #learnLead() {
    const behind = this.#error.dot(this.#velocity) / (this.#velocity.lengthSq() + 20 ** 2)
    this.#lead = clamp(this.#lead + behind, 0, LONGEST_LAG)
  }
}
