import type { Steps } from '../../dom/steps.ts'
import type { Tab } from '../../tab.ts'
import type { Hover } from './hover.ts'
import type { MouseState, Signal } from './signals.ts'

/** The capture of one pointer: the mouse, or a finger. */
export interface Capture {
  readonly element: Element | undefined
  /** What will hold the capture from the next pointer event on. */
  readonly wanted: Element | undefined
  /** It does nothing unless the pointer is down. */
  take(element: Element): void
  release(): void
  /** What the game has asked for takes effect just before the next pointer event. */
  settle(init?: PointerEventInit): Steps
}

/** Returns the table of the active pointers by `pointerId`, for the devices to fill. */
export function installCaptures({ window, document, patch }: Tab): Map<number, Capture> {
  const captures = new Map<number, Capture>()

  function refuse(method: string, message: string, name: string): never {
    throw new window.DOMException(`Failed to execute '${method}' on 'Element': ${message}`, name)
  }

  const captureOf = (method: string, id: number) =>
    captures.get(Number(id)) ?? refuse(method, 'No active pointer with the given id is found.', 'NotFoundError')

  patch(window.Element.prototype, {
    setPointerCapture(id: number) {
      const capture = captureOf('setPointerCapture', id)
      if (!this.isConnected || document.pointerLockElement) {
        refuse('setPointerCapture', 'InvalidStateError', 'InvalidStateError')
      }
      capture.take(this)
    },
    releasePointerCapture(id: number) {
      const capture = captureOf('releasePointerCapture', id)
      if (capture.wanted === this) capture.release()
    },
    hasPointerCapture(id: number) {
      return captures.get(Number(id))?.wanted === this
    },
  })
  return captures
}

export function createCapture({ document }: Tab, state: MouseState, signal: Signal, hover: Hover): Capture {
  let holder: Element | undefined
  let wanted: Element | undefined

  return {
    get element() {
      return holder?.isConnected ? holder : undefined
    },
    get wanted() {
      return wanted?.isConnected ? wanted : undefined
    },
    take(element) {
      if (state.buttons) wanted = element
    },
    release() {
      wanted = undefined
    },
    *settle(init) {
      if (!wanted?.isConnected) wanted = undefined
      if (wanted === holder) return
      const [from, to] = [holder, wanted]

      holder = to
      if (from) yield* signal(from.isConnected ? from : document, 'lostpointercapture', init)
      if (!to) return
      yield* hover.moveTo(to, init)
      yield* signal(to, 'gotpointercapture', init)
    },
  }
}
