import type { Steps } from '../../dom/steps.ts'
import type { Tab } from '../../tab.ts'
import { lineOf } from '../controls/kinds.ts'
import type { Signal } from './signals.ts'

export interface Hover {
  /** What the cursor is over, as far as the page has been told. Undefined until the mouse is first used. */
  readonly element: Element | undefined
  /** Sends the out, leave, over and enter events that lead to this element. */
  moveTo(element: Element, init?: PointerEventInit): Steps
  /** Sends the out and leave events of a pointer that is no more. */
  leave(init?: PointerEventInit): Steps
}

const BOUNDARY = /^(mouse|pointer)(over|out|enter|leave)$/
const UNHEARD_LOOK_MS = 100

/**
 * Says whether to look under a still cursor on this tick. A look lays out a HUD that has changed, so in a game that
 * does not listen for what it would find, it is taken only after input and now and then.
 */
export function paceLooks({ events, clock }: Tab): (afterInput: boolean) => boolean {
  let isHeard = false
  let next = 0
  events.onListen = (type) => (isHeard ||= BOUNDARY.test(type))
  return (afterInput) => {
    if (!isHeard && !afterInput && clock.now < next) return false
    next = clock.now + UNHEARD_LOOK_MS
    return true
  }
}

/** Pointer events and mouse events each keep track for themselves. */
export function createHover(kind: 'pointer' | 'mouse', signal: Signal): Hover {
  let line: Node[] = []

  return {
    get element() {
      return line[0] as Element | undefined
    },
    *moveTo(element, init) {
      if (element === line[0]) return
      // An element that has been removed hears nothing, and what was above it is left in its place.
      const from = line[0]?.isConnected ? line[0] : null
      const before = line.filter((node) => node.isConnected)
      const after: Node[] = (line = [...lineOf(element), element.ownerDocument])
      const leaving = { ...init, relatedTarget: element }
      const arriving = { ...init, relatedTarget: before[0] ?? null }
      if (from) yield* signal(from, `${kind}out`, leaving)
      for (const node of before) if (!after.includes(node)) yield* signal(node, `${kind}leave`, leaving)
      yield* signal(element, `${kind}over`, arriving)
      for (const node of after.toReversed()) if (!before.includes(node)) yield* signal(node, `${kind}enter`, arriving)
    },
    *leave(init) {
      const before = line
      line = []
      if (before[0]?.isConnected) yield* signal(before[0], `${kind}out`, init)
      for (const node of before) if (node.isConnected) yield* signal(node, `${kind}leave`, init)
    },
  }
}
