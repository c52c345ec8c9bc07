import { wayOfFlying, wayOfMoving } from '../actions/walk/ways/index.ts'
import { hasStick, type Controls } from '../drivers/controls.ts'
import { ticksIn } from '../drivers/span.ts'
import { didYouMean, show } from '../text/wording.ts'
import { validate } from '../page/input/names.ts'

/** Throws if the value at this path of the definition is wrong. */
type Check = (value: any, path: string) => void

function wrong(path: string, expected: string, value: unknown, hint = ''): Error {
  return new Error(`The definition's \`${path}\` must be ${expected}, not ${show(value)}.${hint}`)
}

const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const holds =
  (expected: string, test: (value: any) => boolean): Check =>
  (value, path) => {
    if (!test(value)) throw wrong(path, expected, value)
  }

const passes =
  (check: (value: any) => unknown): Check =>
  (value, path) => {
    try {
      check(value)
    } catch (cause) {
      throw new Error(`In the definition's \`${path}\`, ${(cause as Error).message}`, { cause })
    }
  }

const shaped =
  (required: Record<string, Check>, optional: Record<string, Check> = {}): Check =>
  (value, path) => {
    const checks = { ...required, ...optional }
    const names = Object.keys(checks)
    if (!isRecord(value)) throw wrong(path, `an object with ${names.join(', ')}`, value)
    for (const [key, each] of Object.entries(value)) {
      const hint = () => didYouMean(key, names) || ` It takes ${names.join(', ')}.`
      if (!names.includes(key)) throw new Error(`The definition's \`${path}\` has no \`${key}\`.${hint()}`)
      if (each !== undefined) checks[key](each, `${path}.${key}`)
    }
    const missing = Object.keys(required).find((key) => Reflect.get(value, key) === undefined)
    if (missing) throw new Error(`The definition's \`${path}\` needs \`${missing}\`.`)
  }

const recordOf =
  (check: Check): Check =>
  (value, path) => {
    if (!isRecord(value)) throw wrong(path, 'an object', value)
    for (const [key, each] of Object.entries(value)) check(each, `${path}.${key}`)
  }

const LOOKS = ['pointer-lock', 'drag', 'cursor', 'turn']

const input = passes(validate)
const selector = holds('a CSS selector', (value) => typeof value === 'string' && value.trim() !== '')
const selectorOf = holds('a function from an id to a CSS selector', (value) => typeof value === 'function')
const length = holds('a length of 0 or more', (value) => Number.isFinite(value) && value >= 0)
const reach = holds('a distance of 0 or more, or Infinity', (value) => typeof value === 'number' && value >= 0)
const hold = passes((span) => ticksIn(span, 1))
const pressed = shaped({ input }, { hold, reach, select: selector })
const tapped = shaped({ tap: selector }, { hold, reach })
const verb: Check = (value, path) => (isRecord(value) && 'tap' in value ? tapped : pressed)(value, path)
const button: Check = (value, path) => (typeof value === 'string' ? input : shaped({ tap: selector }))(value, path)
const inputs = (names: string[]) => Object.fromEntries(names.map((name) => [name, input]))
const hasTurnKeys = (move: unknown) => isRecord(move) && ('turnLeft' in move || 'turnRight' in move)

const check = shaped(
  {},
  {
    look(value, path) {
      if (!LOOKS.includes(value))
        throw wrong(path, LOOKS.map(show).join(' or '), value, didYouMean(String(value), LOOKS))
    },
    move(value, path) {
      const way = wayOfFlying(value) ?? wayOfMoving(value)
      if (!way) throw wrong(path, "'click', an object of keys, or { stick }", value)
      if (hasStick(value)) shaped({ stick: selector }, { run: button, jump: button })(value, path)
      if (way.inputs) shaped(inputs(way.inputs.required), inputs(way.inputs.optional))(value, path)
    },
    walk: shaped({}, { radius: length, step: length, jump: length }),
    verbs: recordOf((value, path) => (typeof value === 'string' ? input : verb)(value, path)),
    inventory(value, path) {
      if (isRecord(value) && 'keys' in value) shaped({ keys: recordOf(input) })(value, path)
      else shaped({ slot: selectorOf }, { previous: selector, next: selector })(value, path)
    },
    answer: selectorOf,
  },
)

export function checkControls(controls: Controls, isOnPhone = false): void {
  check(controls, 'controls')
  if (isOnPhone && controls.look === 'pointer-lock')
    throw new Error("A phone has no pointer lock. With `touch: true`, `controls.look` is 'drag' or 'cursor'.")
  if (controls.look === 'turn' && !hasTurnKeys(controls.move))
    throw new Error("The definition's `controls.look` is 'turn', so `controls.move` needs `turnLeft` and `turnRight`.")
}
