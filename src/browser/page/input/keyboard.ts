import { keysOf, type Key } from '../../../page/input/keyboard/keys.ts'
import type { Frame } from '../frame.ts'

/** As in the page that has no browser. */
const REPEAT_DELAY_MS = 500
const REPEAT_MS = 1000 / 30
const LOCKS = new Set(['CapsLock', 'NumLock', 'ScrollLock'])
/** https://chromedevtools.github.io/devtools-protocol/tot/Input/#method-dispatchKeyEvent */
const MODIFIER_BITS: Record<string, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 }
const NUMPAD = 3

export class Keyboard {
  readonly #frame: Frame
  readonly #pressed = new Set<Key>()
  #hasCapsLock = false
  #repeating: { key: Key; due: number } | undefined

  constructor(frame: Frame) {
    this.#frame = frame
  }

  get modifiers(): number {
    return [...this.#pressed].reduce((bits, { key }) => bits | (MODIFIER_BITS[key] ?? 0), 0)
  }

  get repeatIsDue(): boolean {
    return this.#repeating !== undefined && this.#repeating.due <= this.#frame.clock.now + 1e-6
  }

  down(code: string): Promise<void> {
    const key = keysOf(this.#frame.options.keyboardLayout).get(code)!
    this.#pressed.add(key)
    if (code === 'CapsLock') this.#hasCapsLock = !this.#hasCapsLock
    if (!(key.key in MODIFIER_BITS) && !LOCKS.has(code))
      this.#repeating = { key, due: this.#frame.clock.now + REPEAT_DELAY_MS }
    return this.#send('keyDown', key)
  }

  /** `isHeard` is false while the window lacks the focus. */
  async up(code: string, isHeard: boolean): Promise<void> {
    const key = keysOf(this.#frame.options.keyboardLayout).get(code)!
    if (this.#repeating?.key === key) this.#repeating = undefined
    if (this.#pressed.delete(key) && isHeard) await this.#send('keyUp', key)
  }

  async repeat(): Promise<void> {
    while (this.#repeating && this.repeatIsDue) {
      this.#repeating.due += REPEAT_MS
      await this.#send('keyDown', this.#repeating.key, true)
    }
  }

  #send(type: 'keyDown' | 'keyUp', { code, key: plain, shifted, keyCode, location }: Key, autoRepeat = false) {
    const { modifiers } = this
    const isShifted = (modifiers & MODIFIER_BITS.Shift) !== 0
    const key = isShifted !== (this.#hasCapsLock && /^[a-z]$/.test(plain)) ? shifted : plain
    const character = key === 'Enter' ? '\r' : key
    const writes = type === 'keyDown' && character.length === 1 && (modifiers & ~MODIFIER_BITS.Shift) === 0
    const event = { type, code, key, modifiers, autoRepeat, location, windowsVirtualKeyCode: keyCode }
    const text = writes ? character : undefined
    return this.#frame.node.sendInput('Input.dispatchKeyEvent', { ...event, text, isKeypad: location === NUMPAD })
  }
}
