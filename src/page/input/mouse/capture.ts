import type { Steps } from '../../dom/steps.ts'
import type { Tab } from '../../tab.ts'
import type { Hover } from './hover.ts'
import { POINTER_ID, type MouseState, type Signal } from './signals.ts'

export interface Capture {
  readonly element: Element | undefined
  /** What will hold the capture from the next pointer event on. */
  readonly wanted: Element | undefined
  take(element: Element): void
  release(): void
  /** What the game has asked for takes effect just before the next pointer event. */
  settle(init?: PointerEventInit): Steps
}

export function installCapture(tab: Tab, state: MouseState, signal: Signal, hover: Hover): Capture {
  const { window, document, patch } = tab
  let holder: Element | undefined
  let wanted: Element | undefined

  function refuse(method: string, message: string, name: string): never {
    throw new window.DOMException(`Failed to execute '${method}' on 'Element': ${message}`, name)
  }

  function checkId(method: string, id: number) {
    if (Number(id) !== POINTER_ID) refuse(method, 'No active pointer with the given id is found.', 'NotFoundError')
  }

  function want(element: Element) {
    wanted = element
  }

  patch(window.Element.prototype, {
    setPointerCapture(id: number) {
      checkId('setPointerCapture', id)
      if (!this.isConnected || document.pointerLockElement) {
        refuse('setPointerCapture', 'InvalidStateError', 'InvalidStateError')
      }
      if (state.buttons) want(this)
    },
    releasePointerCapture(id: number) {
      checkId('releasePointerCapture', id)
      if (wanted === this) wanted = undefined
    },
    hasPointerCapture(id: number) {
      return Number(id) === POINTER_ID && wanted === this && this.isConnected
    },
  })

  return {
    get element() {
      return holder?.isConnected ? holder : undefined
    },
    get wanted() {
      return wanted?.isConnected ? wanted : undefined
    },
    take: want,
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
