import type { Id } from '../drivers/target.ts'
import { oneLine } from '../text/wording.ts'

export type Place = [x: number, y: number, z: number]

/** A target that can be written down. */
export type Mark = Id | Place | { nearest: Id }

export const CALLS = [
  ...(['walkTo', 'headFor', 'flyTo', 'click', 'drag', 'tick'] as const),
  ...(['use', 'grab', 'drop', 'throw', 'pour', 'kick', 'equip', 'talkTo', 'give', 'act'] as const),
]

/** One call of `player`, or `game.tick`. It is played just as it is printed. */
export type Step = [call: (typeof CALLS)[number], ...args: unknown[]]

export const isMove = ([call]: Step): boolean => ['walkTo', 'headFor', 'flyTo', 'tick'].includes(call)

/** To a hundredth of the body's height or finer, which keeps a step short to read. */
export function rounded(value: number, height: number): number {
  const digits = Math.max(0, Math.ceil(1.7 - Math.log10(height)))
  return Number(value.toFixed(Math.min(digits, 12))) + 0
}

export const placeOf = ({ x, y, z }: { x: number; y: number; z: number }, height: number): Place =>
  [x, y, z].map((value) => rounded(value, height)) as Place

export const distance = (a: Place, b: Place): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2])

export function literal(value: unknown): string {
  if (typeof value === 'string') return `'${oneLine(value.replaceAll(/['\\]/g, '\\$&'))}'`
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (typeof value !== 'object' || value === null) return String(value)
  const entries = Object.entries(value).map(([key, each]) => `${key}: ${literal(each)}`)
  return `{ ${entries.join(', ')} }`
}

/** A line for a beat. A step that throws, or a walk that was given up after `cap` seconds, may be needed all the same. */
export function codeOf([call, ...args]: Step, { hasFailed = false, cap = 0 } = {}): string {
  const owner = call === 'tick' ? 'game' : 'player'
  if (cap > 0) args[1] = { ...(args[1] as object), cap: `${Number(cap.toFixed(2))}s` }
  return `await ${owner}.${call}(${args.map(literal).join(', ')})${hasFailed || cap > 0 ? '.catch(() => {})' : ''}`
}
