import type { Layout } from '../layout/index.ts'
import type { Tab } from '../tab.ts'

type Init = Record<string, any> | null | undefined

const MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false }
const FLAGS: Record<string, string> = { Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' }

/** The fields that each interface takes from its constructor's argument, with their defaults. */
const FIELDS = {
  ui: { view: null, detail: 0, which: 0 },
  focus: { relatedTarget: null },
  input: { data: null, inputType: '', isComposing: false, dataTransfer: null },
  keyboard: {
    ...MODIFIERS,
    key: '',
    code: '',
    location: 0,
    repeat: false,
    isComposing: false,
    keyCode: 0,
    charCode: 0,
  },
  mouse: {
    ...MODIFIERS,
    screenX: 0,
    screenY: 0,
    clientX: 0,
    clientY: 0,
    movementX: 0,
    movementY: 0,
    ...{
      button: 0,
      buttons: 0,
      relatedTarget: null,
    },
  },
  pointer: {
    pointerId: 0,
    pointerType: '',
    isPrimary: false,
    width: 1,
    height: 1,
    pressure: 0,
    tangentialPressure: 0,
    ...{
      tiltX: 0,
      tiltY: 0,
      twist: 0,
      altitudeAngle: Math.PI / 2,
      azimuthAngle: 0,
      persistentDeviceId: 0,
    },
  },
  wheel: { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0, wheelDeltaX: 0, wheelDeltaY: 0 },
}

function take(event: any, fields: Record<string, unknown>, init: Init) {
  for (const name in fields) event[name] = init?.[name] ?? fields[name]
}

/** Replaces happy-dom's input events, which lack legacy and positional fields, and whose wheel is no mouse event. */
export function installInterfaces({ realm, window }: Tab, layout: Layout): void {
  const inits = new WeakMap<object, Init>()
  const modifierState = (event: any, name: string): boolean =>
    Boolean(name in FLAGS ? event[FLAGS[name]] : inits.get(event)?.[`modifier${name}`])

  class UIEvent extends window.Event {
    declare which: number
    constructor(type: string, init?: Init) {
      super(type, init ?? undefined)
      take(this, FIELDS.ui, init)
      if (init?.modifierCapsLock) inits.set(this, init)
    }
  }

  class FocusEvent extends UIEvent {
    constructor(type: string, init?: Init) {
      super(type, init)
      take(this, FIELDS.focus, init)
    }
  }

  class InputEvent extends UIEvent {
    constructor(type: string, init?: Init) {
      super(type, init)
      take(this, FIELDS.input, init)
    }
  }

  class KeyboardEvent extends UIEvent {
    constructor(type: string, init?: Init) {
      super(type, init)
      take(this, FIELDS.keyboard, init)
      this.which = init?.keyCode ?? 0
    }
    getModifierState(name: string) {
      return modifierState(this, name)
    }
  }

  class MouseEvent extends UIEvent {
    declare clientX: number
    declare clientY: number
    declare button: number
    declare relatedTarget: EventTarget | null
    constructor(type: string, init?: Init) {
      super(type, init)
      take(this, FIELDS.mouse, init)
      this.which = init?.which ?? this.button + 1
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
    get offsetX() {
      return this.clientX - (layout.boxOf(this.target as Element)?.x ?? 0)
    }
    get offsetY() {
      return this.clientY - (layout.boxOf(this.target as Element)?.y ?? 0)
    }
    getModifierState(name: string) {
      return modifierState(this, name)
    }
  }

  class PointerEvent extends MouseEvent {
    constructor(type: string, init?: Init) {
      super(type, init)
      take(this, FIELDS.pointer, init)
    }
  }

  class WheelEvent extends MouseEvent {
    constructor(type: string, init?: Init) {
      super(type, init)
      take(this, FIELDS.wheel, init)
    }
  }

  realm.expose({ UIEvent, FocusEvent, InputEvent, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent })
}
