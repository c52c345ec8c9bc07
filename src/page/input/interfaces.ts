import type { Layout } from '../layout/index.ts'
import type { Tab } from '../tab.ts'
import { MODIFIER_FLAGS } from './keyboard/modifiers.ts'
import { createMouseInterfaces, type Init } from './mouse/interfaces.ts'
import { createTouchInterfaces } from './touch/interfaces.ts'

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

  // Libraries copy an event with `for…in`, which in a browser finds the getters of its prototypes.
  for (const name of INHERITED.split(' ')) {
    const descriptor = Object.getOwnPropertyDescriptor(window.Event.prototype, name)
    Object.defineProperty(UIEvent.prototype, name, { ...descriptor, enumerable: true })
  }
  Object.assign(KeyboardEvent.prototype, KeyboardEvent)

  realm.expose({
    UIEvent,
    FocusEvent,
    InputEvent,
    KeyboardEvent,
    ...createMouseInterfaces(ModifiedEvent, window, layout),
    ...createTouchInterfaces(ModifiedEvent),
  })
}
