import { inspect } from 'node:util'
import type { Steps } from '../dom/steps.ts'
import type { Tab } from '../tab.ts'
import { checkNumber } from './names.ts'
import type { Parts } from './parts.ts'

export interface Pad {
  stick: (side: 'left' | 'right', x: number, y: number) => void
  button: (index: number, value: number) => void
  readonly hasNews: boolean
  update(): Steps
}

interface PadParts {
  tab: Pick<Tab, 'window' | 'realm' | 'clock' | 'patch'> & { events: Pick<Tab['events'], 'send'> }
  gesture: Pick<Parts['gesture'], 'notify'>
}

const BUTTON_COUNT = 17
const SLOTS = 8
/** How far a trigger goes before Chromium calls it pressed. */
const PRESSED_ABOVE = 30 / 255

/** One pad with the standard mapping. A browser shows none until the player has touched it. */
export function installGamepad({ tab, gesture }: PadParts): Pad {
  const { window, realm, clock, events, patch } = tab
  const axes = [0, 0, 0, 0]
  const values = Array.from({ length: BUTTON_COUNT }, () => 0)
  /** A game polls, so a button changes once a tick and a quick tap is still seen. */
  let presses: { index: number; value: number }[] = []
  let hasNews = false
  let snapshot: Gamepad | null = null

  const vibrationActuator = {
    type: 'dual-rumble',
    effects: ['dual-rumble'],
    playEffect: (_type: string, { startDelay = 0, duration = 0 } = {}) =>
      new window.Promise((resolve) => clock.after(startDelay + duration, 'a rumble', () => resolve('complete'))),
    reset: () => window.Promise.resolve('complete'),
  }

  class GamepadButton {
    readonly pressed: boolean
    readonly touched: boolean
    readonly value: number
    constructor(value: number) {
      this.pressed = value > PRESSED_ABOVE
      this.touched = value > 0
      this.value = value
    }
  }

  /** It never changes: a game must call `getGamepads` again, as in Chromium. */
  class Gamepad {
    readonly id = 'Standard controller (STANDARD GAMEPAD Vendor: 045e Product: 028e)'
    readonly index = 0
    readonly connected = true
    readonly mapping = 'standard'
    readonly timestamp = clock.now
    readonly axes = Object.freeze(window.Array.from(axes))
    readonly buttons = Object.freeze(window.Array.from(values, (value) => new GamepadButton(value)))
    readonly vibrationActuator = vibrationActuator
  }

  class GamepadEvent extends window.Event {
    readonly gamepad: Gamepad | null
    constructor(type: string, init?: EventInit & { gamepad?: Gamepad }) {
      super(type, init)
      this.gamepad = init?.gamepad ?? null
    }
  }

  realm.expose({ Gamepad, GamepadButton, GamepadEvent })
  patch(window.navigator, {
    getGamepads: () => window.Array.from({ length: SLOTS }, (_, slot) => (slot === 0 ? snapshot : null)),
  })

  return {
    stick(side, x, y) {
      if (side !== 'left' && side !== 'right')
        throw new TypeError(`A stick is 'left' or 'right', not ${inspect(side)}.`)
      checkNumber("A stick's x", x, -1, 1)
      checkNumber("A stick's y", y, -1, 1)
      axes.splice(side === 'left' ? 0 : 2, 2, x, y)
      hasNews = true
    },
    button(index, value) {
      if (!Number.isInteger(index) || index < 0 || index >= BUTTON_COUNT) {
        throw new RangeError(`A standard pad has buttons 0 to ${BUTTON_COUNT - 1}, and no button ${inspect(index)}.`)
      }
      checkNumber("A button's value", value, 0, 1)
      const last = presses.findLast((press) => press.index === index)
      if (last && last.value > PRESSED_ABOVE === value > PRESSED_ABOVE) last.value = value
      else presses.push({ index, value })
      hasNews = true
    },
    get hasNews() {
      return hasNews
    },
    *update() {
      if (!hasNews) return
      const isFirst = (index: number, at: number) => presses.findIndex((press) => press.index === index) === at
      for (const [at, { index, value }] of presses.entries()) if (isFirst(index, at)) values[index] = value
      presses = presses.filter(({ index }, at) => !isFirst(index, at))
      hasNews = presses.length > 0
      if (values.some((value) => value > PRESSED_ABOVE)) gesture.notify()
      const wasConnected = snapshot !== null
      snapshot = new Gamepad()
      if (!wasConnected) yield* events.send(window, new GamepadEvent('gamepadconnected', { gamepad: snapshot }))
    },
  }
}
