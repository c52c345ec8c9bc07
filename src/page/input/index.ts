import { run, type Steps } from '../dom/steps.ts'
import type { Layout } from '../layout/index.ts'
import type { Tab } from '../tab.ts'
import { installActivation } from './controls/activation.ts'
import { installDialogs } from './controls/dialog.ts'
import { createEditor } from './controls/editing.ts'
import { installFocus } from './controls/focus.ts'
import { installForms } from './controls/forms.ts'
import { installFeatures } from './features.ts'
import { installFullscreen } from './fullscreen.ts'
import { installGamepad } from './gamepad.ts'
import { installGesture } from './gesture.ts'
import { installInterfaces } from './interfaces.ts'
import { createKeyDefaults } from './keyboard/defaults.ts'
import { createKeyboard } from './keyboard/keyboard.ts'
import { keysFor } from './keyboard/keys.ts'
import { createModifiers } from './keyboard/modifiers.ts'
import { createPixelCounter, type Motion } from './mouse/cursor.ts'
import { paceLooks } from './mouse/hover.ts'
import { installMouse } from './mouse/mouse.ts'
import { BUTTONS, checkNumber, validate } from './names.ts'
import { installPrompts } from './prompts.ts'

/** The player's devices. A call checks its arguments at once, and queues what the next tick delivers. */
export interface Devices {
  /** Throws unless this is a `KeyboardEvent.code` or 'MouseLeft', 'MouseMiddle', 'MouseRight'. */
  validate(input: string): void
  /** A key or a mouse button. One that is already down, or already up, stays so. */
  down(input: string): void
  up(input: string): void
  /** The keys and buttons that are down, counting what is queued. */
  readonly held: ReadonlySet<string>
  /** The keys to hold, in order, to type one character: ['ShiftLeft', 'KeyA']. Undefined if the keyboard has none. */
  keysFor(character: string): string[] | undefined
  /** Enters a character that has no key, as an input method would. */
  insertText(text: string): void
  /** Fractions of a pixel are carried over. The cursor stops at the viewport's edge, unless it drags or is locked. */
  moveBy(dx: number, dy: number): void
  moveTo(x: number, y: number): void
  /** Where the cursor is, counting what is queued. */
  readonly cursor: { readonly x: number; readonly y: number }
  wheel(deltaY: number): void
  /** Whether Escape ended a pointer lock too lately for another to be granted. */
  lockIsCooling(): boolean
  stick(side: 'left' | 'right', x: number, y: number): void
  button(index: number, value: number): void
  /** Dispatches what is queued, and key repeats. Undefined when there is nothing to do. */
  deliver(): Promise<void> | undefined
}

export function installInput(tab: Tab, layout: Layout): Devices {
  installInterfaces(tab, layout)
  installFeatures(tab)
  installForms(tab)
  installPrompts(tab)
  const focus = installFocus(tab, layout)
  const parts = { tab, layout, focus, gesture: installGesture(tab), modifiers: createModifiers() }
  const editor = createEditor(parts)
  const mouse = installMouse(parts, editor)
  const fullscreen = installFullscreen(parts)
  const gamepad = installGamepad(parts)
  const defaults = createKeyDefaults(parts, editor, installActivation(parts), installDialogs(parts))
  const escape = () => !fullscreen.keepsEscape && [mouse.unlock(), fullscreen.leave()].includes(true)
  const keyboard = createKeyboard(parts, defaults, escape)

  const wholePixels = createPixelCounter()
  const held = new Set<string>()
  /** A generator does nothing until it is run, so these wait for the tick. */
  const queue: Steps[] = []
  let motions: Motion[] = []
  const isLookDue = paceLooks(tab)
  let hadInput = false

  function change(input: string, to: 'down' | 'up') {
    validate(input)
    if (held.has(input) === (to === 'down')) return
    if (!held.delete(input)) held.add(input)
    const button = BUTTONS.get(input)
    queue.push(button === undefined ? keyboard[to](input) : mouse[to](button))
  }

  function move(motion: Motion) {
    motions.push(motion)
    queue.push(mouse.move(motion))
  }

  function* deliver(hoverIsStale: boolean): Steps {
    motions = []
    if (hoverIsStale) yield* mouse.refresh()
    if (focus.isStale) yield* focus.move(null)
    for (const steps of queue.splice(0)) yield* steps
    yield* keyboard.repeat()
    yield* gamepad.update()
  }

  return {
    validate,
    held,
    keysFor,
    down: (input) => change(input, 'down'),
    up: (input) => change(input, 'up'),
    insertText: (text) => void queue.push(editor.insert(text)),
    get cursor() {
      return mouse.after(
        motions,
        [...BUTTONS.keys()].some((button) => held.has(button)),
      )
    },
    moveBy(dx, dy) {
      const by = wholePixels(dx, dy)
      if (by.x || by.y) move({ by })
    },
    moveTo(x, y) {
      checkNumber('x', x)
      checkNumber('y', y)
      move({ to: { x, y } })
    },
    lockIsCooling: () => mouse.lockIsCooling(),
    wheel(deltaY) {
      checkNumber('deltaY', deltaY)
      if (deltaY) queue.push(mouse.wheel(deltaY))
    },
    stick: gamepad.stick,
    button: gamepad.button,
    deliver() {
      const hoverIsStale = isLookDue(hadInput) && mouse.isStale
      hadInput = queue.length > 0
      const hasWork = hadInput || hoverIsStale || keyboard.repeatIsDue || gamepad.hasNews || focus.isStale
      return hasWork ? run(deliver(hoverIsStale)) : undefined
    },
  }
}
