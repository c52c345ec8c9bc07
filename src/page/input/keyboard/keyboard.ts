import type { Steps } from '../../dom/steps.ts'
import type { Parts } from '../parts.ts'
import type { KeyDefaults } from './defaults.ts'
import { keysOf, type Key } from './keys.ts'
import { MODIFIER_FLAGS } from './modifiers.ts'

export interface Keyboard {
  down(code: string): Steps
  up(code: string): Steps
  readonly repeatIsDue: boolean
  repeat(): Steps
}

/** A common desktop setting: half a second's wait, then 30 a second. */
const REPEAT_DELAY_MS = 500
const REPEAT_MS = 1000 / 30
const LOCKS = new Set(['CapsLock', 'NumLock', 'ScrollLock'])

/** `escape` is the browser's own use of that key. When it has one, the page sees neither the key's down nor its up. */
export function createKeyboard(parts: Parts, defaults: KeyDefaults, escape: () => boolean): Keyboard {
  const { tab, gesture, modifiers, focus } = parts
  const { window, events, clock } = tab
  const keys = keysOf(tab.options.keyboardLayout)
  const pressed = new Set<string>()
  let repeating: { key: Key; due: number } | undefined

  function nameOf({ key, shifted }: Key) {
    const capitals = modifiers.modifierCapsLock && /^[a-z]$/.test(key)
    return modifiers.shiftKey !== capitals ? shifted : key
  }

  function send(type: string, key: Key, repeat: boolean, charCode = 0) {
    const { code, location } = key
    const keyCode = charCode || key.keyCode
    const init = { bubbles: true, cancelable: true, composed: true, view: window, ...modifiers }
    const event = new window.KeyboardEvent(type, {
      ...init,
      key: nameOf(key),
      code,
      location,
      repeat,
      keyCode,
      charCode,
    })
    return events.send(focus.target, event)
  }

  function track(key: Key, isDown: boolean) {
    if (isDown) pressed.add(key.code)
    else pressed.delete(key.code)
    const flag = MODIFIER_FLAGS.get(key.key)
    if (flag) modifiers[flag] = pressed.has(`${key.key}Left`) || pressed.has(`${key.key}Right`)
    if (isDown && key.code === 'CapsLock') modifiers.modifierCapsLock = !modifiers.modifierCapsLock
  }

  function* stroke(key: Key, repeat: boolean): Steps {
    const name = nameOf(key)
    if (name !== 'Escape' && !MODIFIER_FLAGS.has(name)) gesture.notify()
    if (!(yield* send('keydown', key, repeat)) || (yield* defaults.keydown(name))) return
    const character = name === 'Enter' ? '\r' : name
    if (character.length > 1 || modifiers.ctrlKey || modifiers.altKey || modifiers.metaKey) return
    const isHeard = events.reachesListener(focus.target, 'keypress')
    if (!isHeard || (yield* send('keypress', key, repeat, character.charCodeAt(0)))) yield* defaults.keypress(name)
  }

  const repeatIsDue = () => focus.isInWindow && repeating !== undefined && repeating.due <= clock.now + 1e-6

  return {
    *down(code) {
      if (!focus.isInWindow || (code === 'Escape' && escape())) return
      const key = keys.get(code)!
      track(key, true)
      // Only the last key repeats, and a modifier neither repeats nor stops another key from repeating.
      if (!MODIFIER_FLAGS.has(key.key) && !LOCKS.has(code)) repeating = { key, due: clock.now + REPEAT_DELAY_MS }
      yield* stroke(key, false)
    },
    *up(code) {
      if (!pressed.has(code)) return
      const key = keys.get(code)!
      track(key, false)
      if (repeating?.key === key) repeating = undefined
      if (focus.isInWindow && (yield* send('keyup', key, false))) yield* defaults.keyup(key.key)
    },
    get repeatIsDue() {
      return repeatIsDue()
    },
    *repeat() {
      while (repeating && repeatIsDue()) {
        repeating.due += REPEAT_MS
        yield* stroke(repeating.key, true)
      }
    },
  }
}
