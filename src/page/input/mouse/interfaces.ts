import type { Layout } from '../../layout/index.ts'
import type { Point } from './cursor.ts'
import { EXACT, hasFractions, layerOffsetOf, offsetOf } from './offsets.ts'

/** The second argument of an event's constructor, as a game may give it. */
export type Init = Record<string, any> | null | undefined

const LEAVING = /^mouse(out|leave)$/

/** `MouseEvent`, and the interfaces that extend it. */
export function createMouseInterfaces(
  ModifiedEvent: new (type: string, init?: Init) => Event,
  window: Window,
  layout: Layout,
): object {
  class MouseEvent extends ModifiedEvent {
    [EXACT]: Point
    clientX: number
    clientY: number
    screenX: number
    screenY: number
    relatedTarget: EventTarget | null
    constructor(type: string, init?: Init) {
      super(type, init)
      const { clientX = 0, clientY = 0, screenX = 0, screenY = 0 } = init ?? {}
      const { movementX = 0, movementY = 0, button = 0, buttons = 0 } = init ?? {}
      Object.assign(this, { movementX, movementY, button, buttons, which: init?.which ?? button + 1 })
      this[EXACT] = { x: clientX, y: clientY }
      const cut = hasFractions(type) ? Number : Math.floor
      this.clientX = cut(clientX)
      this.clientY = cut(clientY)
      this.screenX = cut(screenX)
      this.screenY = cut(screenY)
      this.relatedTarget = init?.relatedTarget ?? null
    }
    get x() {
      return this.clientX
    }
    get y() {
      return this.clientY
    }
    get pageX() {
      return this.clientX + window.scrollX
    }
    get pageY() {
      return this.clientY + window.scrollY
    }
    get offsetX(): number {
      return offsetOf(this, layout).x
    }
    get offsetY(): number {
      return offsetOf(this, layout).y
    }
    get layerX(): number {
      return layerOffsetOf(this, layout).x
    }
    get layerY(): number {
      return layerOffsetOf(this, layout).y
    }
    get fromElement() {
      return LEAVING.test(this.type) ? this.target : this.relatedTarget
    }
    get toElement() {
      return LEAVING.test(this.type) ? this.relatedTarget : this.target
    }
    initMouseEvent(type: string, bubbles?: boolean, cancelable?: boolean, ...values: unknown[]) {
      this.initEvent(type, bubbles, cancelable)
      const names = 'view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget'
      for (const [index, name] of names.split(' ').slice(0, values.length).entries()) {
        Reflect.set(this, name, values[index])
      }
      this[EXACT] = { x: this.clientX, y: this.clientY }
    }
  }

  class PointerEvent extends MouseEvent {
    tangentialPressure = 0
    tiltX = 0
    tiltY = 0
    twist = 0
    altitudeAngle = Math.PI / 2
    azimuthAngle = 0
    constructor(type: string, init?: Init) {
      super(type, init)
      const { pointerId = 0, pointerType = '', isPrimary = false, width = 1, height = 1, pressure = 0 } = init ?? {}
      Object.assign(this, { pointerId, pointerType, isPrimary, width, height, pressure })
    }
    override get fromElement() {
      return null
    }
    override get toElement() {
      return null
    }
    getCoalescedEvents() {
      return this.isTrusted && this.type === 'pointermove' ? [this] : []
    }
    getPredictedEvents() {
      return []
    }
  }

  class WheelEvent extends MouseEvent {
    static DOM_DELTA_PIXEL = 0
    static DOM_DELTA_LINE = 1
    static DOM_DELTA_PAGE = 2
    constructor(type: string, init?: Init) {
      super(type, init)
      const {
        deltaX = 0,
        deltaY = 0,
        deltaZ = 0,
        deltaMode = 0,
        wheelDeltaX = deltaX,
        wheelDeltaY = deltaY,
      } = init ?? {}
      const wheelDelta = wheelDeltaY || wheelDeltaX
      Object.assign(this, { deltaX, deltaY, deltaZ, deltaMode, wheelDeltaX, wheelDeltaY, wheelDelta })
    }
  }

  class DragEvent extends MouseEvent {
    dataTransfer: DataTransfer | null
    constructor(type: string, init?: Init) {
      super(type, init)
      this.dataTransfer = init?.dataTransfer ?? null
    }
  }

  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(MouseEvent.prototype))) {
    if (!('value' in descriptor)) Object.defineProperty(MouseEvent.prototype, name, { enumerable: true })
  }
  Object.assign(WheelEvent.prototype, WheelEvent)
  return { MouseEvent, PointerEvent, WheelEvent, DragEvent }
}
