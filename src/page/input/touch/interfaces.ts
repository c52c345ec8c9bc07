import type { Init } from '../mouse/interfaces.ts'

const MEASURES = 'screenX screenY clientX clientY pageX pageY radiusX radiusY rotationAngle force'.split(' ')

/** `TouchEvent` and what it holds. A desktop has them too. */
export function createTouchInterfaces(ModifiedEvent: new (type: string, init?: Init) => Event): object {
  class Touch {
    identifier: number
    target: EventTarget
    constructor(init: Init) {
      if (init?.identifier === undefined || !init.target)
        throw new TypeError("Failed to construct 'Touch': It needs an identifier and a target.")
      this.identifier = init.identifier
      this.target = init.target
      for (const name of MEASURES) Reflect.set(this, name, init[name] ?? 0)
    }
  }

  /** It is no array: a game that calls `touches.forEach` throws. */
  class TouchList {
    readonly #touches: Touch[]
    constructor(touches: Iterable<Touch> = []) {
      this.#touches = [...touches]
      Object.assign(this, this.#touches)
    }
    get length() {
      return this.#touches.length
    }
    item(index: number) {
      return this.#touches[index] ?? null
    }
    [Symbol.iterator]() {
      return this.#touches.values()
    }
  }

  class TouchEvent extends ModifiedEvent {
    touches: TouchList
    targetTouches: TouchList
    changedTouches: TouchList
    constructor(type: string, init?: Init) {
      super(type, init)
      this.touches = new TouchList(init?.touches)
      this.targetTouches = new TouchList(init?.targetTouches)
      this.changedTouches = new TouchList(init?.changedTouches)
    }
  }

  // Libraries tell a list from a touch by `Object.prototype.toString`.
  for (const [value, { prototype }] of Object.entries({ Touch, TouchList })) {
    Object.defineProperty(prototype, Symbol.toStringTag, { value })
  }
  return { Touch, TouchList, TouchEvent }
}
