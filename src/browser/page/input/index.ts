import { endTask } from '../../../page/clock/drain.ts'
import { run, type Steps } from '../../../page/dom/steps.ts'
import { installGamepad } from '../../../page/input/gamepad.ts'
import { keysFor } from '../../../page/input/keyboard/keys.ts'
import { BUTTONS } from '../../../page/input/names.ts'
import { InputQueue, type Queued } from '../../../page/input/queue.ts'
import type { DeviceState, Page } from '../../../page/page.ts'
import type { Frame } from '../frame.ts'
import { Keyboard } from './keyboard.ts'
import { watchPointerLock } from './lock.ts'
import { Mouse } from './mouse.ts'
import { TouchScreen } from './touch.ts'

export interface Devices extends DeviceState {
  send: Page['send']
  /** Has Chromium dispatch what is queued, as trusted events. Undefined when there is nothing to do. */
  deliver(): Promise<void> | undefined
}

const ONLOOKERS_INPUT = /^on(key|click|dblclick|auxclick|wheel|(mouse|pointer)(move|down|up))/

/** `isWatched` says that there is a window, whose real keyboard and mouse are not to reach the game. */
export function installInput(frame: Frame, isWatched: boolean): Devices {
  const { window, document, options, node } = frame
  let isDelivering = false
  if (isWatched && !options.touch) {
    const keepOut = (event: Event) => event.isTrusted && !isDelivering && event.stopImmediatePropagation()
    const types = Object.keys(window).filter((name) => ONLOOKERS_INPUT.test(name))
    for (const type of types) window.addEventListener(type.slice('on'.length), keepOut, true)
  }

  // The protocol has no pad, so this is the model that the page with no browser has.
  const events = {
    *send(target: EventTarget, event: Event): Steps<boolean> {
      yield
      return target.dispatchEvent(event)
    },
  }
  const pad = installGamepad({ tab: { ...frame, events }, gesture: { notify() {} } })
  const queue = new InputQueue(options, pad)
  const lock = watchPointerLock(frame)
  const keyboard = new Keyboard(frame)
  const mouse = new Mouse(frame, () => keyboard.modifiers)
  const touchScreen = new TouchScreen(frame)

  /** The browser's own use of Escape is outside the page, where the protocol's keys do not go. */
  async function press(code: string) {
    if (code === 'Escape' && mouse.dragAndDrop) return mouse.endDrag('dragCancel')
    const hasUnlocked = code === 'Escape' && lock.escape()
    if (code === 'Escape' && document.fullscreenElement) return document.exitFullscreen()
    if (document.hasFocus() && !hasUnlocked) await keyboard.down(code)
  }

  function dispatch(record: Queued): Promise<void> {
    if (record.type === 'text') return node.sendInput('Input.insertText', { text: record.text })
    if (record.type === 'move') return mouse.move(record.motion)
    if (record.type === 'wheel') return mouse.wheel(record.deltaY)
    if (record.type === 'touchDown') return touchScreen.down(record.finger, record.at)
    if (record.type === 'touchMove') return touchScreen.move(record.places)
    if (record.type === 'touchUp') return touchScreen.up(record.finger)
    const button = BUTTONS.get(record.input)
    if (button !== undefined) return mouse[record.type](button)
    return record.type === 'down' ? press(record.input) : keyboard.up(record.input, document.hasFocus())
  }

  async function deliver() {
    isDelivering = true
    for (const record of queue.take()) {
      await dispatch(record)
      await endTask()
    }
    if (document.hasFocus()) await keyboard.repeat()
    isDelivering = false
    await run(pad.update())
  }

  return {
    send: (record) => queue.send(record),
    held: queue.held,
    fingers: queue.fingers,
    get dragAndDrop() {
      return mouse.dragAndDrop
    },
    get cursor() {
      return mouse.after(queue.motions, queue.isDragging)
    },
    keysFor: (character) => keysFor(character, options.keyboardLayout),
    lockIsCooling: () => lock.isCooling(),
    deliver: () => (!queue.isEmpty || keyboard.repeatIsDue || pad.hasNews ? deliver() : undefined),
  }
}
