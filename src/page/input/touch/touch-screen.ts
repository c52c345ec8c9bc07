import { isDisabledControl } from '../../dom/disabled.ts'
import type { Steps } from '../../dom/steps.ts'
import { nameOf } from '../../layout/unknowns.ts'
import type { Editor } from '../controls/editing.ts'
import { isInput, lineOf } from '../controls/kinds.ts'
import { slide, type Slide } from '../controls/range.ts'
import type { DragAndDrop } from '../drag/drag-and-drop.ts'
import { isMarkedDraggable } from '../drag/sources.ts'
import type { Point } from '../mouse/cursor.ts'
import { POINTER_ID } from '../mouse/signals.ts'
import type { Parts } from '../parts.ts'
import { createTouchPointer, type TouchPointer } from './pointer.ts'
import { createTapper, type Tap } from './taps.ts'
import { gesturesAllowedOn, gesturesOf } from './touch-action.ts'
import { sendTouches, type Contact, type TouchChange } from './touch-events.ts'

export interface TouchScreen {
  down(finger: number, at: Point): Steps
  /** Fingers that move together share their touch events. */
  move(places: ReadonlyMap<number, Point>): Steps
  up(finger: number): Steps
  /** Whether a finger has rested on something `draggable` for long enough to pick it up. */
  readonly longPressIsDue: boolean
  longPress(): Steps
}

interface Finger extends Contact, Tap {
  /** Undefined once the browser has taken the finger for itself. */
  pointer?: TouchPointer
  slider?: Slide
}

/** What the browser makes of the fingers, from when the first goes down until the last comes up. */
interface Sequence {
  /** By `touch-action`. */
  allowed: string[]
  /** A prevented `touchstart` leaves the browser nothing to do. */
  isPrevented: boolean
  isTap: boolean
  mayPickUp: boolean
  /** Whether `touchmove` is held back, as it is while a single finger has hardly moved. */
  isMuted: boolean
  /** Whether the browser may pan. It is settled by the first move that is too long for a tap. */
  mayPan?: boolean
  /** A move has gone by unprevented, so the browser no longer waits for the game's listeners. */
  isUnderWay: boolean
  isPanning: boolean
}

/** A finger that stays within this many pixels taps. */
const SLOP = 15
const LONG_PRESS_MS = 500

export function createTouchScreen(parts: Parts, editor: Editor, dragAndDrop: DragAndDrop): TouchScreen {
  const { tab, layout, gesture } = parts
  const { document, clock, events, faults } = tab
  const tap = createTapper(parts, editor)
  const fingers = new Map<number, Finger>()
  const all = () => [...fingers.values()]
  let lastPointerId = POINTER_ID
  let sequence!: Sequence
  /** The finger that does a drag and drop, which the page hears no more of. */
  let carrier: number | undefined

  function send(type: TouchChange['type'], changed: Finger[]): Steps<boolean> {
    const types = type === 'touchend' ? [type] : ['touchstart', 'touchmove']
    const isHeard = changed.some(({ target }) => types.some((each) => events.canBePrevented(target, each)))
    const isAwaited = isHeard && type !== 'touchcancel' && (type === 'touchstart' || !sequence.isUnderWay)
    return sendTouches(parts, { type, changed, all: all(), isAwaited })
  }

  function* cancelPointers(): Steps {
    for (const finger of all()) {
      const { pointer } = finger
      finger.pointer = undefined
      if (pointer) yield* pointer.cancel()
    }
  }

  function noteSlop({ from, at }: Finger) {
    const way = { x: at.x - from.x, y: at.y - from.y }
    if (sequence.mayPan !== undefined || Math.hypot(way.x, way.y) <= SLOP) return
    sequence.isTap = sequence.isMuted = false
    sequence.mayPan = gesturesOf(way, fingers.size).some((each) => sequence.allowed.includes(each))
  }

  function* pan({ target, from, at }: Finger, last: Point): Steps {
    if (sequence.isPanning) {
      if (fingers.size === 1) layout.scroll(target, last.x - at.x, last.y - at.y)
      return
    }
    sequence.isPanning = true
    if (events.reachesListener(target, 'pointermove')) {
      const name = nameOf(target)
      faults.remark(`A finger that moved on ${name} got pointercancel: its \`touch-action\` lets the browser pan.`)
    }
    yield* cancelPointers()
    const share = 1 - SLOP / Math.max(SLOP, Math.hypot(at.x - from.x, at.y - from.y))
    if (fingers.size === 1) layout.scroll(target, share * (from.x - at.x), share * (from.y - at.y))
  }

  return {
    *down(identifier, at) {
      const target = layout.elementAt(at.x, at.y) ?? document.documentElement
      const allowed = gesturesAllowedOn(tab, target)
      const isFirst = fingers.size === 0
      if (isFirst) {
        const mayPickUp = lineOf(target).some(isMarkedDraggable)
        const begun = { isPrevented: false, isUnderWay: false, isPanning: false }
        sequence = { allowed, mayPickUp, isTap: true, isMuted: true, ...begun }
      } else {
        sequence.allowed = sequence.allowed.filter((each) => allowed.includes(each))
        sequence.isTap = sequence.isMuted = false
      }
      const pointerId = sequence.isPanning ? lastPointerId : ++lastPointerId
      const finger: Finger = { identifier, target, at, from: at, time: clock.now, pointerId, isSilenced: false }
      fingers.set(identifier, finger)
      if (!sequence.isPanning) finger.pointer = createTouchPointer(parts, pointerId, isFirst, at)
      if (finger.pointer) finger.isSilenced = !(yield* finger.pointer.down(target))
      if (yield* send('touchstart', [finger])) return
      sequence.isPrevented = true
      sequence.isTap = sequence.isMuted = false
    },
    *move(places) {
      if (carrier !== undefined && places.has(carrier) && dragAndDrop.state)
        yield* dragAndDrop.move(places.get(carrier)!)
      const moved = all().filter(({ identifier }) => places.has(identifier))
      if (moved.length === 0) return
      const last = moved[0].at
      for (const finger of moved) {
        finger.at = places.get(finger.identifier)!
        noteSlop(finger)
        if (finger.pointer) yield* finger.pointer.move(finger.at)
      }
      if (sequence.isMuted || !(yield* send('touchmove', moved))) return
      if (sequence.isPrevented || sequence.mayPan === undefined) return
      sequence.isUnderWay = true
      if (sequence.mayPan) return yield* pan(moved[0], last)
      for (const finger of moved) {
        if (!isInput(finger.target, 'range') || isDisabledControl(finger.target)) continue
        yield* (finger.slider ??= slide(parts, finger.target)).move(finger.at.x)
      }
    },
    *up(identifier) {
      const finger = fingers.get(identifier)
      if (!finger) {
        carrier = undefined
        if (dragAndDrop.state) yield* dragAndDrop.drop()
        return
      }
      // A touch is a gesture only as it ends, and not if it has panned.
      if (finger.pointer) gesture.notify()
      if (finger.pointer) yield* finger.pointer.up()
      fingers.delete(identifier)
      const isAllowed = yield* send('touchend', [finger])
      if (finger.slider) yield* finger.slider.end()
      if (isAllowed && sequence.isTap) yield* tap(finger)
    },
    get longPressIsDue() {
      return fingers.size === 1 && sequence.isTap && sequence.mayPickUp && clock.now >= all()[0].time + LONG_PRESS_MS
    },
    *longPress() {
      const [finger] = all()
      sequence.mayPickUp = false
      const source = lineOf(finger.target).find(isMarkedDraggable)
      if (!source || !(yield* dragAndDrop.start(source, finger.at))) return
      yield* cancelPointers()
      fingers.clear()
      carrier = finger.identifier
      yield* send('touchcancel', [finger])
      yield* dragAndDrop.move(finger.at)
    },
  }
}
