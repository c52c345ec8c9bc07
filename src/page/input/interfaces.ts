import type { Layout } from '../layout/index.ts'
import type { Tab } from '../tab.ts'
import { MODIFIER_FLAGS } from './keyboard/modifiers.ts'
import { layerOffsetOf, offsetOf } from './mouse/offsets.ts'

type Init = Record<string, any> | null | undefined

const CAPS_LOCK = Symbol('capsLock')
const INHERITED =
  'type target currentTarget eventPhase bubbles cancelable composed defaultPrevented timeStamp isTrusted'

/** Replaces happy-dom's input events, which lack legacy and positional fields, and whose wheel is no mouse event. */
export function installInterfaces({ realm, window }: Tab, layout: Layout): void {
  class UIEvent extends window.Event {
    view: Window | null
    detail: number
    which: number
    constructor(type: string, init?: Init) {
      super(type, init ?? undefined)
      this.view = init?.view ?? null
      this.detail = init?.detail ?? 0
      this.which = init?.which ?? 0
    }
  }

  class FocusEvent extends UIEvent {
    relatedTarget: EventTarget | null
    constructor(type: string, init?: Init) {
      super(type, init)
      this.relatedTarget = init?.relatedTarget ?? null
    }
  }

  class InputEvent extends UIEvent {
    data: string | null
    inputType: string
    isComposing = false
    dataTransfer = null
    constructor(type: string, init?: Init) {
      super(type, init)
      this.data = init?.data ?? null
      this.inputType = init?.inputType ?? ''
    }
  }

  class ModifiedEvent extends UIEvent {
    [CAPS_LOCK]: boolean
    ctrlKey: boolean
    shiftKey: boolean
    altKey: boolean
    metaKey: boolean
    constructor(type: string, init?: Init) {
      super(type, init)
      this[CAPS_LOCK] = init?.modifierCapsLock ?? false
      this.ctrlKey = init?.ctrlKey ?? false
      this.shiftKey = init?.shiftKey ?? false
      this.altKey = init?.altKey ?? false
      this.metaKey = init?.metaKey ?? false
    }
    getModifierState(name: string): boolean {
      const flag = MODIFIER_FLAGS.get(name)
      return flag ? Boolean(Reflect.get(this, flag)) : name === 'CapsLock' && this[CAPS_LOCK]
    }
  }

  class KeyboardEvent extends ModifiedEvent {
    static DOM_KEY_LOCATION_STANDARD = 0
    static DOM_KEY_LOCATION_LEFT = 1
    static DOM_KEY_LOCATION_RIGHT = 2
    static DOM_KEY_LOCATION_NUMPAD = 3
    constructor(type: string, init?: Init) {
      super(type, init)
      const { key = '', code = '', location = 0, repeat = false, keyCode = 0, charCode = 0 } = init ?? {}
      Object.assign(this, { key, code, location, repeat, keyCode, charCode, which: keyCode, isComposing: false })
    }
  }

  class MouseEvent extends ModifiedEvent {
    clientX: number
    clientY: number
    relatedTarget: EventTarget | null
    constructor(type: string, init?: Init) {
      super(type, init)
      const { screenX = 0, screenY = 0, movementX = 0, movementY = 0, button = 0, buttons = 0 } = init ?? {}
      Object.assign(this, { screenX, screenY, movementX, movementY, button, buttons, which: init?.which ?? button + 1 })
      this.clientX = init?.clientX ?? 0
      this.clientY = init?.clientY ?? 0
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
      return /out$|leave$/.test(this.type) ? this.target : this.relatedTarget
    }
    get toElement() {
      return /out$|leave$/.test(this.type) ? this.relatedTarget : this.target
    }
    initMouseEvent(type: string, bubbles?: boolean, cancelable?: boolean, ...values: unknown[]) {
      this.initEvent(type, bubbles, cancelable)
      const names = 'view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget'
      for (const [index, name] of names.split(' ').slice(0, values.length).entries())
        Reflect.set(this, name, values[index])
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

  // Libraries copy an event with `for…in`, which in a browser finds the getters of its prototypes.
  for (const name of INHERITED.split(' ')) {
    const descriptor = Object.getOwnPropertyDescriptor(window.Event.prototype, name)
    Object.defineProperty(UIEvent.prototype, name, { ...descriptor, enumerable: true })
  }
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(MouseEvent.prototype))) {
    if (!('value' in descriptor)) Object.defineProperty(MouseEvent.prototype, name, { enumerable: true })
  }
  for (const Interface of [KeyboardEvent, WheelEvent]) Object.assign(Interface.prototype, Interface)

  realm.expose({ UIEvent, FocusEvent, InputEvent, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent })
}
