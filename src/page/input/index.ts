import { run, type Steps } from '../dom/steps.ts'
import type { Layout } from '../layout/index.ts'
import type { Tab } from '../tab.ts'
import { installGesture } from './gesture.ts'
import { installInterfaces } from './interfaces.ts'
import { KEYS, keysFor } from './keys.ts'
import { installPointerLock } from './lock.ts'
import { BUTTONS, checkNumber, validate } from './names.ts'

/** The player's devices. A call checks its arguments at once, and queues what the next tick delivers. */
export interface Devices {
  /** Throws unless this is a `KeyboardEvent.code` or 'MouseLeft', 'MouseMiddle', 'MouseRight'. */
  validate(input: string): void
  /** A key or a mouse button. */
  down(input: string): void
  up(input: string): void
  /** The keys and buttons that are down, counting what is queued. */
  readonly held: ReadonlySet<string>
  /** The keys to hold, in order, to type one character: ['ShiftLeft', 'KeyA']. Undefined if the keyboard has none. */
  keysFor(character: string): string[] | undefined
  /** Enters a character that has no key, as an input method would. */
  insertText(text: string): void
  /** Fractions of a pixel are carried over to the next move. */
  moveBy(dx: number, dy: number): void
  moveTo(x: number, y: number): void
  /** Where the cursor is, counting what is queued. */
  readonly cursor: { readonly x: number; readonly y: number }
  wheel(deltaY: number): void
  stick(side: 'left' | 'right', x: number, y: number): void
  button(index: number, value: number): void
  /** Dispatches what is queued, and key repeats. Undefined when there is nothing to do. */
  deliver(): Promise<void> | undefined
}

export function installInput(tab: Tab, layout: Layout): Devices {
  installInterfaces(tab, layout)
  const { window, document, events } = tab
  const gesture = installGesture(tab)
  const lock = installPointerLock(tab)
  const queue: (() => Steps<unknown>)[] = []
  const held = new Set<string>()
  const pressed = new Set<string>()
  const cursor = { x: tab.options.viewport.width / 2, y: tab.options.viewport.height / 2 }
  const at = { ...cursor }
  const carry = { x: 0, y: 0 }
  let buttons = 0
  let downOn: Element | undefined

  const has = (name: string) => pressed.has(`${name}Left`) || pressed.has(`${name}Right`)
  const common = () => ({
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    ...{
      shiftKey: has('Shift'),
      ctrlKey: has('Control'),
      altKey: has('Alt'),
      metaKey: has('Meta'),
    },
  })
  const target = () => lock.element ?? layout.elementAt(at.x, at.y) ?? document.documentElement
  const fields = () => ({ ...common(), clientX: at.x, clientY: at.y, screenX: at.x, screenY: at.y, buttons })
  const mouse = (type: string, init: object) =>
    events.send(target(), new window.MouseEvent(type, { ...fields(), ...init }))
  const pointer = (type: string, init: object) =>
    events.send(
      target(),
      new window.PointerEvent(type, { ...fields(), pointerId: 1, pointerType: 'mouse', isPrimary: true, ...init }),
    )

  function* change(input: string, isDown: boolean) {
    const button = BUTTONS.get(input)
    if (isDown && input === 'Escape' && lock.escape()) return
    if (isDown) gesture.notify()
    if (button === undefined) {
      pressed[isDown ? 'add' : 'delete'](input)
      const key = KEYS.get(input)!
      const init = { ...common(), ...key, key: has('Shift') ? key.shifted : key.key }
      yield* events.send(document.activeElement!, new window.KeyboardEvent(isDown ? 'keydown' : 'keyup', init))
      return
    }
    const before = buttons
    buttons ^= [1, 4, 2][button]
    yield* pointer(before === 0 ? 'pointerdown' : buttons === 0 ? 'pointerup' : 'pointermove', { button })
    yield* mouse(isDown ? 'mousedown' : 'mouseup', { button, detail: 1 })
    if (isDown && button === 2) yield* pointer('contextmenu', { button })
    if (!isDown && downOn) yield* pointer(button === 0 ? 'click' : 'auxclick', { button, detail: 1 })
    downOn = isDown ? target() : undefined
  }

  function move(movementX: number, movementY: number) {
    Object.assign(cursor, { x: cursor.x + movementX, y: cursor.y + movementY })
    const to = { ...cursor }
    queue.push(function* () {
      if (!lock.element) Object.assign(at, to)
      yield* pointer('pointermove', { movementX, movementY, button: -1 })
      yield* mouse('mousemove', { movementX, movementY })
    })
  }

  function* steps() {
    for (const action of queue.splice(0)) yield* action()
  }

  return {
    validate,
    held,
    cursor,
    keysFor,
    down(input) {
      validate(input)
      if (!held.has(input)) queue.push(() => change(input, true))
      held.add(input)
    },
    up(input) {
      validate(input)
      if (held.delete(input)) queue.push(() => change(input, false))
    },
    moveBy(dx, dy) {
      checkNumber('dx', dx)
      checkNumber('dy', dy)
      const [x, y] = [Math.round(carry.x + dx) + 0, Math.round(carry.y + dy) + 0]
      Object.assign(carry, { x: carry.x + dx - x, y: carry.y + dy - y })
      if (x || y) move(x, y)
    },
    moveTo: (x, y) => move(Math.round(x - cursor.x), Math.round(y - cursor.y)),
    wheel: (deltaY) => queue.push(() => events.send(target(), new window.WheelEvent('wheel', { ...fields(), deltaY }))),
    insertText: () => absent('Text input'),
    stick: () => absent('A gamepad'),
    button: () => absent('A gamepad'),
    deliver: () => (queue.length > 0 ? run(steps()) : undefined),
  }
}

function absent(what: string): never {
  throw new Error(`${what} is not modelled.`)
}
