import type { GameDefinition } from '../drivers/game.ts'
import { didYouMean, show } from '../text/wording.ts'
import { checkControls } from './controls.ts'

type Rule = [expected: string, holds: (value: any) => boolean]

const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const isText = (value: unknown) => typeof value === 'string'
const isFunction = (value: unknown) => typeof value === 'function'
const isPositive = (value: unknown) => Number.isFinite(value) && (value as number) > 0
const recordOf = (holds: Rule[1]) => (value: unknown) => isRecord(value) && Object.values(value).every(holds)

const HOOK: Rule = ['a function', isFunction]
const NAME: Rule = ['a string that is not empty', (value) => isText(value) && value !== '']
const QUERY: Rule = [
  'an id, or a function that picks objects',
  (value) => NAME[1](value) || Number.isFinite(value) || isFunction(value),
]

const RULES: Record<keyof GameDefinition, Rule> = {
  page: NAME,
  start: HOOK,
  handle: HOOK,
  controls: ['an object', isRecord],
  body: ['a target', (value) => value !== null && typeof value !== 'boolean'],
  names: ['an object of functions', recordOf(isFunction)],
  ignore: HOOK,
  hazards: QUERY,
  ladders: QUERY,
  ready: HOOK,
  settled: HOOK,
  goTo: HOOK,
  resume: HOOK,
  lost: HOOK,
  events: HOOK,
  content: [
    '{ dir, mount?, detect? }',
    (value) =>
      isText(value?.dir) && isText(value.mount ?? '') && (value.detect === undefined || isFunction(value.detect)),
  ],
  build: NAME,
  storage: ['an object of strings', recordOf(isText)],
  routes: ['an object of functions', recordOf(isFunction)],
  imports: ['an object of strings', recordOf(isText)],
  layout: [
    'an object of { x, y, width, height }',
    recordOf((box) => [box?.x, box?.y, box?.width, box?.height].every(Number.isFinite)),
  ],
  allowErrors: [
    'an array of regular expressions and of strings that are not empty',
    (value) => Array.isArray(value) && value.every((one) => NAME[1](one) || isFunction(one?.test)),
  ],
  readPixels: ["'blank'", (value) => value === 'blank'],
  seed: ['a number or a string', (value) => Number.isFinite(value) || isText(value)],
  fps: ['a number above 0', isPositive],
  viewport: ['{ width, height }, both above 0', (value) => isPositive(value?.width) && isPositive(value.height)],
  touch: ['true or false', (value) => typeof value === 'boolean'],
  pixelRatio: ['a number above 0', isPositive],
  keyboardLayout: ["'qwerty' or 'azerty'", (value) => value === 'qwerty' || value === 'azerty'],
  locale: ["a language tag such as 'pt-BR'", isLocale],
}

function isLocale(value: unknown) {
  try {
    return isText(value) && Intl.getCanonicalLocales(value).length === 1
  } catch {
    return false
  }
}

/** Says how a game is started, steered and read. It returns its argument, with the handle's type inferred. */
export function defineGame<Handle = unknown>(definition: GameDefinition<Handle>): GameDefinition<Handle> {
  return definition
}

/** Checked at boot rather than in `defineGame`, because a definition is often completed by spreading it. */
export function checkDefinition(definition: GameDefinition<any>): void {
  if (!isRecord(definition))
    throw new Error(`A game definition is an object, such as { page: 'index.html' }, not ${show(definition)}.`)
  for (const [key, value] of Object.entries(definition)) {
    if (!Object.hasOwn(RULES, key))
      throw new Error(`A game definition has no \`${key}\`.${didYouMean(key, Object.keys(RULES))}`)
    const [expected, holds] = RULES[key as keyof GameDefinition]
    if (value !== undefined && !holds(value))
      throw new Error(`The definition's \`${key}\` must be ${expected}, not ${show(value)}.`)
  }
  if (definition.controls) checkControls(definition.controls, definition.touch)
  const { page, start, handle, build, content } = definition
  if (!page === !start)
    throw new Error(
      `A game definition needs exactly one of \`page\` and \`start\`, and this has ${page ? 'both' : 'neither'}.`,
    )
  if (start && handle) throw new Error('`handle` is for a page. With `start`, the handle is what `start` returns.')
  if (build && !content)
    throw new Error(`The definition picks the build ${show(build)}, but has no \`content\` to find it in.`)
}
