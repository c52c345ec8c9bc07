import { inspect } from 'node-inspect-extracted'
import { nearMisses } from '../../text/near-misses.ts'
import { KEYS } from './keyboard/keys.ts'

/** `MouseEvent.button`, by name. */
export const BUTTONS: ReadonlyMap<string, number> = new Map([
  ['MouseLeft', 0],
  ['MouseMiddle', 1],
  ['MouseRight', 2],
])

/** What old browsers, other tools and key caps call some inputs. */
const ALIASES: Record<string, string[]> = {
  Space: ['spacebar'],
  Escape: ['esc'],
  Enter: ['return'],
  Delete: ['del'],
  ControlLeft: ['ctrl'],
  AltLeft: ['option'],
  MetaLeft: ['cmd', 'command', 'win'],
  ArrowUp: ['up'],
  ArrowDown: ['down'],
  ArrowLeft: ['left'],
  ArrowRight: ['right'],
  MouseLeft: ['left', 'click', 'mouse0', 'lmb'],
  MouseMiddle: ['middle', 'mouse1', 'mmb'],
  MouseRight: ['right', 'mouse2', 'rmb'],
}

function meantBy(input: string): string[] {
  const word = input.toLowerCase()
  const byCap = [...KEYS.values()].filter(({ code, key, shifted }) =>
    [code, key, shifted].some((name) => name.toLowerCase() === word),
  )
  const byAlias = Object.keys(ALIASES).filter((code) => ALIASES[code].includes(word))
  const meant = [...byCap.map(({ code }) => code), ...byAlias]
  return meant.length > 0 ? meant : nearMisses(input, [...KEYS.keys(), ...BUTTONS.keys()])
}

export function validate(input: string): void {
  if (KEYS.has(input) || BUTTONS.has(input)) return
  const meant = typeof input === 'string' ? meantBy(input).map((code) => `'${code}'`) : []
  throw new TypeError(
    `${inspect(input)} is not a key or a mouse button. ${meant.length > 0 ? `Did you mean ${meant.join(' or ')}? ` : ''}` +
      "An input is a KeyboardEvent.code, such as 'KeyW', or 'MouseLeft', 'MouseMiddle' or 'MouseRight'.",
  )
}

export function checkNumber(name: string, value: number, least = -Infinity, most = Infinity): void {
  if (Number.isFinite(value) && value >= least && value <= most) return
  const wanted = most === Infinity ? 'a finite number' : `a number from ${least} to ${most}`
  throw new RangeError(`${name} must be ${wanted}, not ${inspect(value)}.`)
}
