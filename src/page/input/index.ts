import { run, type Steps } from '../dom/steps.ts'
import type { Layout } from '../layout/index.ts'
import type { DeviceState, Page } from '../page.ts'
import type { Tab } from '../tab.ts'
import { installActivation } from './controls/activation.ts'
import { installDialogs } from './controls/dialog.ts'
import { createEditor } from './controls/editing.ts'
import { installFocus } from './controls/focus.ts'
import { installForms } from './controls/forms.ts'
import { installDragAndDrop } from './drag/drag-and-drop.ts'
import { installFeatures } from './features.ts'
import { installFullscreen } from './fullscreen.ts'
import { installGamepad } from './gamepad.ts'
import { installGesture } from './gesture.ts'
import { installInterfaces } from './interfaces.ts'
import { createKeyDefaults } from './keyboard/defaults.ts'
import { createKeyboard } from './keyboard/keyboard.ts'
import { keysFor } from './keyboard/keys.ts'
import { createModifiers } from './keyboard/modifiers.ts'
import { installCaptures } from './mouse/capture.ts'
import { paceLooks } from './mouse/hover.ts'
import { installMouse } from './mouse/mouse.ts'
import { BUTTONS } from './names.ts'
import { installPrompts } from './prompts.ts'
import { InputQueue, type Queued } from './queue.ts'
import { createTouchScreen } from './touch/touch-screen.ts'

/** The keyboard, the mouse, the touch screen and the pad. They turn records of input into events. */
export interface Devices extends DeviceState {
  send: Page['send']
  /** The window loses the focus, and with it the pointer lock. Until it is back, the page hears no key. */
  blurWindow(): Steps
  focusWindow(): Steps
  /** Dispatches what is queued, and key repeats. Undefined when there is nothing to do. */
  deliver(): Promise<void> | undefined
}

export function installInput(tab: Tab, layout: Layout): Devices {
  installInterfaces(tab, layout)
  installFeatures(tab)
  installForms(tab)
  installPrompts(tab)
  const focus = installFocus(tab, layout)
  const captures = installCaptures(tab)
  const parts = { tab, layout, focus, captures, gesture: installGesture(tab), modifiers: createModifiers() }
  const editor = createEditor(parts)
  const dragAndDrop = installDragAndDrop(parts)
  const mouse = installMouse(parts, editor, dragAndDrop)
  const touchScreen = createTouchScreen(parts, editor, dragAndDrop)
  const fullscreen = installFullscreen(parts)
  const gamepad = installGamepad(parts)
  const defaults = createKeyDefaults(parts, editor, installActivation(parts), installDialogs(parts))
  /** The browser takes Escape for itself, and hides it from the page, if it ends a pointer lock or full screen. */
  function escape() {
    if (fullscreen.keepsEscape) return false
    const hasUnlocked = mouse.unlock()
    const hasLeftFullscreen = fullscreen.leave()
    return hasUnlocked || hasLeftFullscreen
  }
  const keyboard = createKeyboard(parts, defaults, escape)

  const queue = new InputQueue(tab.options, gamepad)
  const isLookDue = paceLooks(tab)
  let hadInput = false

  function eventsOf(record: Queued): Steps {
    if (record.type === 'text') return editor.insert(record.text)
    if (record.type === 'move') return mouse.move(record.motion)
    if (record.type === 'wheel') return mouse.wheel(record.deltaY)
    if (record.type === 'touchDown') return touchScreen.down(record.finger, record.at)
    if (record.type === 'touchMove') return touchScreen.move(record.places)
    if (record.type === 'touchUp') return touchScreen.up(record.finger)
    if (dragAndDrop.state && record.type === 'down' && record.input === 'Escape') return dragAndDrop.cancel()
    const button = BUTTONS.get(record.input)
    return button === undefined ? keyboard[record.type](record.input) : mouse[record.type](button)
  }

  function* deliver(hoverIsStale: boolean): Steps {
    const due = queue.take()
    if (hoverIsStale) yield* mouse.refresh()
    if (focus.isStale) yield* focus.move(null)
    for (const record of due) yield* eventsOf(record)
    if (touchScreen.longPressIsDue) yield* touchScreen.longPress()
    if (dragAndDrop.repeatIsDue) yield* dragAndDrop.repeat()
    yield* keyboard.repeat()
    yield* gamepad.update()
  }

  return {
    send: (record) => queue.send(record),
    held: queue.held,
    fingers: queue.fingers,
    get dragAndDrop() {
      return dragAndDrop.state
    },
    keysFor: (character) => keysFor(character, tab.options.keyboardLayout),
    *blurWindow() {
      const wasLocked = mouse.dropLock()
      yield* focus.leaveWindow()
      if (wasLocked) yield* tab.events.send(tab.document, new tab.window.Event('pointerlockchange'))
    },
    focusWindow: () => focus.enterWindow(),
    get cursor() {
      return mouse.after(queue.motions, queue.isDragging)
    },
    lockIsCooling: () => mouse.lockIsCooling(),
    deliver() {
      const hoverIsStale = isLookDue(hadInput) && mouse.isStale
      hadInput = !queue.isEmpty
      const isDue = keyboard.repeatIsDue || dragAndDrop.repeatIsDue || touchScreen.longPressIsDue
      const hasWork = hadInput || hoverIsStale || isDue || gamepad.hasNews || focus.isStale
      return hasWork ? run(deliver(hoverIsStale)) : undefined
    },
  }
}
