import { Vector2 } from 'three'
import { converge } from '../../drivers/aim/converge.ts'
import { cursorTracker } from '../../drivers/aim/cursor.ts'
import { dragIntoView } from '../../drivers/aim/drag.ts'
import { dragAndDropOf, hearsPresses, underCursor, viewportOf } from '../../drivers/elements.ts'
import { Failure } from '../../drivers/failure.ts'
import { locate } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { PAST_A_TAP } from '../../drivers/touch.ts'
import { remark } from '../action.ts'
import { pointAt } from '../click.ts'
import { Carry } from './carry.ts'
import { dropPlaceOn } from './drop-place.ts'
import { ElementEnd, ObjectEnd, pixelOf, type End } from './ends.ts'
import { watchGivingWay } from './giving-way.ts'
import { Hand } from './hand.ts'
import { Signs } from './signs.ts'

/** How long the press lasts before the first move, since a game may poll. A phone may want a long press. */
const PRESS = { short: '50ms', long: '700ms' } as const
/** The first move, which is longer than any game takes for a click. */
const TUG = PAST_A_TAP + 4
/** How long a target may take to come into view, and the cursor stays on it, which is two `dragover` events' time. */
const APPEARING = '5s'
const HOVER = '120ms'
/** How long a game may take to answer the drop. */
const ANSWER = '600ms'
/** Pixels: a piece that has gone less has not moved, and a new object that is further from the cursor is not in the hand. */
const STIRRED = 3
const IN_HAND = 120

/** One press, carry and release. */
export class Drag {
  readonly #run: Run
  readonly #source: End
  readonly #target: End
  readonly #hand: Hand
  readonly #pointer: string

  constructor(run: Run, source: End, target: End) {
    this.#run = run
    this.#source = source
    this.#target = target
    this.#hand = new Hand(run, source instanceof ObjectEnd)
    this.#pointer = run.hands.isOnPhone ? 'finger' : 'cursor'
  }

  /** Gives the failure, if the drag was made to no avail. */
  async attempt(press: keyof typeof PRESS): Promise<Failure | undefined> {
    await this.#reach()
    const stopWatching = watchGivingWay(this.#run, this.#source, this.#target)
    return this.#carry(press).finally(stopWatching)
  }

  async #carry(press: keyof typeof PRESS): Promise<Failure | undefined> {
    const [run, source, target] = [this.#run, this.#source, this.#target]
    const signs = new Signs(run, target)
    const distanceFromHome = this.#markHome(source)
    const size = Math.max(source.shown?.radius ?? 0, 1)
    const hasLeft = () => source.isGone || distanceFromHome() > size
    await this.#takeHold(press)
    if (dragAndDropOf(run)) return this.#dropNatively(() => hasLeft() || signs.hasMadeSomething)

    const carry = new Carry(run, this.#hand, source, target)
    run.activity!.progress = () => `${source.label} is ${carry.distance} from ${target.label}`
    await carry.bring()
    const hasArrived = () => carry.isOver && (carry.hasFollowed || distanceFromHome() > STIRRED)
    if (source.isGone || !hasArrived()) {
      const hasAnswered = () => source.isGone || hasArrived() || (!carry.hasFollowed && hasLeft())
      return this.#dropAtCursor(carry, signs, hasAnswered)
    }
    const hadLeft = hasLeft()
    if (source instanceof ObjectEnd && target instanceof ElementEnd) await this.#enter(target)
    await this.#letGo()
    // The next drag may be of this piece again, or of one that it glides over.
    await this.#awaitRest(source)
    if (hadLeft && !hasLeft())
      remark(run, `${source.label} was let go at ${target.label}, and went back to where it was`)
    return undefined
  }

  /** Puts the cursor on the source. */
  async #reach() {
    const [run, source] = [this.#run, this.#source]
    if (source instanceof ElementEnd) {
      const { selector } = source
      return source.pickUp(await pointAt(run, { selector }))
    }
    run.events.emit('approach', 'aim')
    if (run.definition.controls?.look === 'drag') await dragIntoView(run, source.located)
    const aim = await converge(run, cursorTracker(run, source.located))
    if (!aim.on) throw new Failure('cannot-aim', `cannot take hold of ${source.label}: ${aim.trouble()}`)
    // The middle of the screen looks along the seam of a cone or a ball at the origin, and a game's ray can slip through that.
    const { x, y } = this.#hand.at
    const isOnSeam = 2 * x === viewportOf(run).width && (source.shown?.radius ?? 0) > TUG
    if (isOnSeam) await this.#hand.step(new Vector2(x + 1, y))
    run.events.emit('press', source.located)
    source.pickUp()
  }

  /** Makes the function that says how many pixels a piece is from where it is now. */
  #markHome(piece: End): () => number {
    const home = piece instanceof ObjectEnd ? piece.middle : (piece.shown?.middle ?? new Vector2())
    return () => {
      const then = home instanceof Vector2 ? home : pixelOf(this.#run, home)
      return (then && piece.shown?.middle.distanceTo(then)) ?? Infinity
    }
  }

  async #takeHold(press: keyof typeof PRESS) {
    const [run, hand, source] = [this.#run, this.#hand, this.#source]
    const isDraggable = source instanceof ElementEnd && source.element?.closest('[draggable="true"]')
    run.hands.down('MouseLeft')
    await run.until(() => dragAndDropOf(run), { atMost: PRESS[isDraggable && run.hands.isOnPhone ? 'long' : press] })
    const way = this.#target.shown?.middle.sub(hand.at)
    const tugged = hand.at.add(way && way.length() > 1 ? way.setLength(TUG) : new Vector2(TUG, 0))
    await hand.glide(() => tugged)
    await this.#awaitTarget()
  }

  /** A drop zone may show only once something is being dragged. */
  async #awaitTarget(): Promise<Vector2> {
    const place = () => dropPlaceOn(this.#run, this.#hand, this.#target)
    await this.#run.until(() => typeof place() !== 'string', { atMost: APPEARING })
    const found = place()
    if (typeof found !== 'string') return found
    throw new Failure('cannot-aim', `cannot drag to ${this.#target.label}: it is ${found}`)
  }

  /** Takes the cursor itself to the target, and keeps it there for a moment. */
  async #hover() {
    const [run, hand] = [this.#run, this.#hand]
    let last = await this.#awaitTarget()
    const place = () => {
      const found = dropPlaceOn(run, hand, this.#target)
      return (last = typeof found === 'string' ? last : found)
    }
    await hand.glide(place)
    for (let tick = 0; tick < run.ticksIn(HOVER); tick++) await hand.step(place())
    // The game hears of this move and of the release before it moves the target again.
    const { x, y } = place().clone().round()
    if (!hand.at.equals(new Vector2(x, y))) run.hands.moveTo(x, y)
  }

  /** An element hears of the release only if the cursor is on it, and a piece that is lifted hangs beside the cursor. */
  async #enter({ element }: ElementEnd) {
    const [hand, end] = [this.#hand, await this.#awaitTarget()]
    const isInside = () => element?.contains(underCursor(this.#run)) === true
    await hand.glide(() => end, isInside)
  }

  async #letGo() {
    this.#run.hands.up('MouseLeft')
    await this.#hand.step()
  }

  async #awaitRest(piece: End) {
    const run = this.#run
    for (const last = run.frame + run.ticksIn(ANSWER); run.frame < last && !piece.isGone;) {
      const moved = this.#markHome(piece)
      await run.until(() => false, { atMost: PRESS.short })
      if (moved() < 1) return
    }
  }

  /** With HTML drag and drop the source stays put, and it is the cursor that counts. */
  async #dropNatively(hasAnswered: () => boolean): Promise<Failure | undefined> {
    const [run, target] = [this.#run, this.#target]
    await this.#hover()
    const refusal = dragAndDropOf(run)?.refusal
    await this.#letGo()
    // Some games take no drop, and act on where the drag ends.
    if (!refusal || (await this.#sees(hasAnswered))) return undefined
    return new Failure('drop-refused', `the drop on ${target.label} was refused: ${refusal}`)
  }

  /** Many a piece stays where it is, or gives way to a copy, and the game goes by where the cursor is let go. */
  async #dropAtCursor(carry: Carry, signs: Signs, hasAnswered: () => boolean): Promise<Failure | undefined> {
    const [run, source, target] = [this.#run, this.#source, this.#target]
    const { hasFollowed, distance } = carry
    const wasGone = source.isGone
    await this.#hover()
    if (wasGone || !hasFollowed) await this.#bringCopy(signs)
    await signs.watch(() => this.#letGo())
    if (wasGone || (await this.#sees(hasAnswered))) return undefined
    if (hasFollowed) {
      if (target instanceof ElementEnd && signs.hasChanged) return undefined
      return new Failure(
        'stopped-short',
        `${source.label} followed the ${this.#pointer}, but stopped ${distance} from ${target.label}`,
      )
    }
    const never = `${source.label} never followed the ${this.#pointer}`
    if (signs.hasChanged || (source instanceof ElementEnd && hearsPresses(run, source.element!))) {
      remark(run, `${never}, which was let go on ${target.label}`)
      return undefined
    }
    return new Failure('not-dragged', `${never}, and nothing changed when that was let go on ${target.label}`)
  }

  /** If the game has put a copy in the hand, that is the piece. It may hang above the cursor, or trail it. */
  async #bringCopy(signs: Signs) {
    const [run, hand, target] = [this.#run, this.#hand, this.#target]
    if (!(target instanceof ObjectEnd)) return
    const away = (copy: End) => copy.shown?.middle.distanceTo(hand.at) ?? Infinity
    const [copy] = signs.newObjects
      .map((object) => new ObjectEnd(run, locate(run, { object, position: object.position })))
      .filter((each) => each.radius > 0 && (each.shown?.radius ?? Infinity) < IN_HAND)
      .toSorted((a, b) => away(a) - away(b))
    if (!copy) return
    await this.#awaitRest(copy)
    if (away(copy) < IN_HAND) {
      // It has to be seen to move, for its plane to be known.
      const aside = hand.at.addScalar(-2 * TUG)
      await hand.glide(() => aside)
      const carry = new Carry(run, hand, copy, target)
      await carry.bring()
      if (carry.hasFollowed && carry.isOver) return
    }
    await this.#hover()
  }

  /** Watches for the game's answer to the drop. */
  async #sees(answer: () => boolean): Promise<boolean> {
    const run = this.#run
    const holds = () => answer() || run.isGoalMet?.() === true
    for (let tick = 0; tick < run.ticksIn(ANSWER) && !holds(); tick++) await this.#hand.step()
    return holds()
  }
}
