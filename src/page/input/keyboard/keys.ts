import type { KeyboardLayout } from '../../options.ts'

/** A key, with Num Lock on. */
export interface Key {
  readonly code: string
  readonly key: string
  /** Its `key` while Shift is down. */
  readonly shifted: string
  readonly keyCode: number
  readonly location: number
}

const [STANDARD, LEFT, RIGHT, NUMPAD] = [0, 1, 2, 3]

/** Keys whose `key` is their `code`, in runs of consecutive `keyCode`s that begin at the number. */
const NAMED = {
  8: ['Backspace', 'Tab'],
  13: ['Enter'],
  19: ['Pause', 'CapsLock'],
  27: ['Escape'],
  33: ['PageUp', 'PageDown', 'End', 'Home', 'ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown'],
  44: ['PrintScreen', 'Insert', 'Delete'],
  93: ['ContextMenu'],
  144: ['NumLock', 'ScrollLock'],
  173: ['AudioVolumeMute', 'AudioVolumeDown', 'AudioVolumeUp'],
  176: ['MediaTrackNext', 'MediaTrackPrevious', 'MediaStop', 'MediaPlayPause'],
}

/** The characters of a key without Shift and with it, and its `keyCode`. */
const PUNCTUATION: Record<string, [string, number]> = {
  Space: ['  ', 32],
  Semicolon: [';:', 186],
  Equal: ['=+', 187],
  Comma: [',<', 188],
  Minus: ['-_', 189],
  Period: ['.>', 190],
  Slash: ['/?', 191],
  Backquote: ['`~', 192],
  BracketLeft: ['[{', 219],
  Backslash: ['\\|', 220],
  BracketRight: [']}', 221],
  Quote: ['\'"', 222],
  IntlBackslash: ['<>', 226],
}

const OPERATORS: Record<string, [string, number]> = {
  Enter: ['Enter', 13],
  Multiply: ['*', 106],
  Add: ['+', 107],
  Subtract: ['-', 109],
  Decimal: ['.', 110],
  Divide: ['/', 111],
  Equal: ['=', 187],
}

const MODIFIERS = { Shift: [16, 16], Control: [17, 17], Alt: [18, 18], Meta: [91, 92] }

const keys = new Map<string, Key>()
const add = (code: string, keyCode: number, key = code, shifted = key, location = STANDARD) =>
  keys.set(code, { code, key, shifted, keyCode, location })

for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')
  add(`Key${letter}`, letter.charCodeAt(0), letter.toLowerCase(), letter)
for (let digit = 0; digit <= 9; digit++) add(`Digit${digit}`, 48 + digit, `${digit}`, ')!@#$%^&*('[digit])
for (const [code, [pair, keyCode]] of Object.entries(PUNCTUATION)) add(code, keyCode, pair[0], pair[1])
for (const [first, codes] of Object.entries(NAMED)) codes.forEach((code, index) => add(code, Number(first) + index))
for (let number = 1; number <= 24; number++) add(`F${number}`, 111 + number)
for (let digit = 0; digit <= 9; digit++) add(`Numpad${digit}`, 96 + digit, `${digit}`, `${digit}`, NUMPAD)
for (const [name, [key, keyCode]] of Object.entries(OPERATORS)) add(`Numpad${name}`, keyCode, key, key, NUMPAD)
for (const [key, [left, right]] of Object.entries(MODIFIERS)) {
  add(`${key}Left`, left, key, key, LEFT)
  add(`${key}Right`, right, key, key, RIGHT)
}

/** The US keyboard. */
export const KEYS: ReadonlyMap<string, Key> = keys

/** Where a French keyboard differs, as Chromium reports it on Linux. The digit row keeps its `keyCode`s. */
const FRENCH: Record<string, [string, number]> = {
  KeyQ: ['aA', 65],
  KeyW: ['zZ', 90],
  KeyA: ['qQ', 81],
  KeyZ: ['wW', 87],
  Semicolon: ['mM', 77],
  KeyM: [',?', 188],
  Comma: [';.', 190],
  Period: [':/', 191],
  Slash: ['!§', 223],
  Backquote: ['²~', 222],
  Minus: [')°', 219],
  BracketRight: ['$£', 186],
  Quote: ['ù%', 192],
  Backslash: ['*µ', 220],
  IntlBackslash: ['<>', 220],
}

const azerty = new Map(keys)
const relabel = (code: string, changes: Partial<Key>) => azerty.set(code, { ...keys.get(code)!, ...changes })

for (const [code, [[key, shifted], keyCode]] of Object.entries(FRENCH)) relabel(code, { key, shifted, keyCode })
for (let digit = 0; digit <= 9; digit++) relabel(`Digit${digit}`, { key: `à&é"'(-è_ç`[digit], shifted: `${digit}` })
// The circumflex and the diaeresis wait for a letter.
relabel('BracketLeft', { key: 'Dead', shifted: 'Dead' })

export const keysOf = (layout: KeyboardLayout): ReadonlyMap<string, Key> => (layout === 'azerty' ? azerty : keys)

/** The character on each key that writes one, for `navigator.keyboard`. */
export function layoutMap(layout: KeyboardLayout): Map<string, string> {
  const writing = [...keysOf(layout).values()].filter(({ key, shifted }) => key !== shifted || key === 'Dead')
  return new Map(writing.map(({ code, key }) => [code, key === 'Dead' ? '^' : key]))
}

const CONTROL_CHARACTERS: Record<string, string> = { '\n': 'Enter', '\r': 'Enter', '\t': 'Tab' }

export function keysFor(character: string, layout: KeyboardLayout): string[] | undefined {
  const wanted = CONTROL_CHARACTERS[character] ?? character
  for (const { code, key, shifted } of keysOf(layout).values()) {
    if (key === wanted) return [code]
    if (shifted === wanted) return ['ShiftLeft', code]
  }
  return undefined
}
