import type { Steps } from '../../dom/steps.ts'
import { nameOf } from '../../layout/unknowns.ts'
import type { DragState } from '../../page.ts'
import type { Point } from '../mouse/cursor.ts'
import type { Parts } from '../parts.ts'
import { EFFECTS, installDataTransfer, type DragItem, type DragStore } from './data-transfer.ts'
import { installDraggable, itemsOf } from './sources.ts'

/** https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model, in the order that Chromium has. */
export interface DragAndDrop {
  /** Undefined unless something is being dragged. */
  readonly state: DragState | undefined
  /** Sends `dragstart`. False if the game prevented it. */
  start(source: Element, at: Point): Steps<boolean>
  move(to: Point): Steps
  /** Whether the target is owed its events again, though the pointer has not moved. */
  readonly repeatIsDue: boolean
  repeat(): Steps
  drop(): Steps
  cancel(): Steps
}

interface Drag {
  source: Element
  items: DragItem[]
  effectAllowed: string
  at: Point
  target?: Element
  /** The target has had its `dragenter`, and no `dragover` yet. */
  hasJustEntered?: boolean
  effect: string
  refusal?: string
  updatedAt: number
}

type Fields = Partial<DragStore> & { relatedTarget?: Element; buttons?: number }

const REPEAT_MS = 50

export function installDragAndDrop({ tab, layout, modifiers }: Parts): DragAndDrop {
  const { window, document, events, clock } = tab
  const transferOf = installDataTransfer(tab)
  installDraggable(tab)
  let current: Drag | undefined

  function* send(drag: Drag, target: Element, type: string, { relatedTarget, buttons = 1, ...given }: Fields = {}) {
    const { items, effectAllowed, at } = drag
    const store: DragStore = { items, effectAllowed, mode: 'protected', dropEffect: 'none', ...given }
    const event = new window.DragEvent(type, {
      bubbles: true,
      composed: true,
      cancelable: type !== 'dragleave' && type !== 'dragend',
      view: window,
      clientX: at.x,
      clientY: at.y,
      screenX: at.x,
      screenY: at.y,
      buttons,
      relatedTarget,
      dataTransfer: transferOf(store) as DataTransfer,
      ...modifiers,
    })
    const isPrevented = !(yield* events.send(target, event))
    store.mode = 'closed'
    return { ...store, isPrevented }
  }

  /** What a target is told of the effects that the source allows. */
  const allowedBy = ({ effectAllowed }: Drag) => (effectAllowed === 'uninitialized' ? 'all' : effectAllowed)

  /** A target takes the drag by preventing the event, with an effect that the source allows. */
  function* offer(drag: Drag, target: Element, type: string, relatedTarget?: Element): Steps {
    const effectAllowed = allowedBy(drag)
    const allowed = EFFECTS.get(effectAllowed)!
    const fields = { effectAllowed, dropEffect: allowed[0] ?? 'none', relatedTarget }
    const { isPrevented, dropEffect } = yield* send(drag, target, type, fields)
    drag.effect = isPrevented && allowed.includes(dropEffect) ? dropEffect : 'none'
    if (drag.effect !== 'none') drag.refusal = undefined
    else if (!isPrevented) drag.refusal = `no listener called preventDefault() on the ${type} of ${nameOf(target)}`
    else
      drag.refusal = `the dropEffect of ${nameOf(target)} is '${dropEffect}', and effectAllowed is '${effectAllowed}'`
  }

  function* update(drag: Drag): Steps {
    const [from, to] = [drag.target, layout.elementAt(drag.at.x, drag.at.y) ?? document.documentElement]
    drag.updatedAt = clock.now
    if (to !== from || !drag.hasJustEntered) yield* send(drag, drag.source, 'drag')
    drag.target = to
    drag.hasJustEntered = to !== from
    if (to === from) return yield* offer(drag, to, 'dragover')
    yield* offer(drag, to, 'dragenter', from)
    if (from) yield* send(drag, from, 'dragleave', { effectAllowed: allowedBy(drag), relatedTarget: to })
    else yield* update(drag)
  }

  function* end(isWanted: boolean): Steps {
    const drag = current!
    current = undefined
    const { source, target } = drag
    const dropEffect = isWanted ? drag.effect : 'none'
    if (target && dropEffect !== 'none') yield* send(drag, target, 'drop', { mode: 'read', dropEffect })
    else if (target) {
      yield* send(drag, source, 'drag', { buttons: 0 })
      yield* send(drag, target, 'dragleave', { buttons: 0 })
    }
    yield* send(drag, source, 'dragend', { buttons: 0, dropEffect })
  }

  return {
    get state() {
      return current && { refusal: current.refusal }
    },
    *start(source, at) {
      const drag = { source, at, items: itemsOf(source), effectAllowed: 'uninitialized', effect: 'none', updatedAt: 0 }
      const { isPrevented, items, effectAllowed } = yield* send(drag, source, 'dragstart', { mode: 'write' })
      if (isPrevented || !source.isConnected) return false
      current = { ...drag, items, effectAllowed }
      return true
    },
    *move({ x, y }) {
      current!.at = { x, y }
      yield* update(current!)
    },
    get repeatIsDue() {
      return current !== undefined && clock.now >= current.updatedAt + REPEAT_MS
    },
    repeat: () => update(current!),
    drop: () => end(true),
    cancel: () => end(false),
  }
}
