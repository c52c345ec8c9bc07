import { parse, type AttributeSelector, type Selector as Token } from 'css-what'
import { pseudoClass, type States, type Test } from './pseudo-classes.ts'

/** Whose match may change when an element gains or loses a feature. */
export const [SELF, DESCENDANTS, SIBLINGS, EVERYONE] = [1, 2, 3, 4]

/** The reach of each feature that some selector looks at: '.open', '#menu', '[hidden', ':hover'. */
export type Reaches = Map<string, number>

export interface Selector {
  test: Test
  specificity: number
  /** An id, class or tag that every match has, or '*'. */
  key: string
  /** Whether its subject is `:host`. */
  isForHost: boolean
  /** 'before' for `::before`, and '' for the element itself. */
  pseudo: string
}

const [ID, CLASS, TAG] = [1 << 20, 1 << 10, 1]
const COMBINATORS = new Set(['descendant', 'child', 'adjacent', 'sibling'])
const SPACES = /\s+/

export const classesOf = (text: string | null) => (text ? text.trim().split(SPACES) : [])

/** None if the list is invalid: a browser drops the whole rule. */
export function compileSelectors(list: string, reaches: Reaches): Selector[] {
  try {
    return parse(list).map((tokens) => {
      const subject = tokens.slice(tokens.findLastIndex(({ type }) => COMBINATORS.has(type)) + 1)
      const keys = subject.map((token) => (token.type === 'tag' ? token.name.toLowerCase() : featureOf(token)))
      return {
        test: compile(tokens, reaches, SELF),
        specificity: specificityOf(tokens),
        key: keys.findLast((key) => /^[^[:]/.test(key)) ?? '*',
        isForHost: keys.includes(':host'),
        pseudo: subject.find((token) => token.type === 'pseudo-element')?.name ?? '',
      }
    })
  } catch {
    return []
  }
}

function featureOf(token: Token): string {
  if (token.type === 'pseudo') return /^(nth|first|last|only)-|^has$/.test(token.name) ? ':children' : `:${token.name}`
  if (token.type !== 'attribute') return ''
  // css-what marks `.a` and `#a` in this way, as against `[class~=a]` and `[id=a]`.
  if (token.ignoreCase === 'quirks') return (token.name === 'id' ? '#' : '.') + token.value
  return `[${token.name.toLowerCase()}`
}

function specificityOf(tokens: Token[]): number {
  let sum = 0
  for (const token of tokens) {
    if (token.type === 'tag' || token.type === 'pseudo-element') sum += TAG
    else if (token.type === 'attribute') sum += featureOf(token)[0] === '#' ? ID : CLASS
    else if (token.type !== 'pseudo' || token.name === 'where') continue
    else sum += Array.isArray(token.data) ? Math.max(...token.data.map(specificityOf)) : CLASS
  }
  return sum
}

/** `leftmost` is what a relative selector, as in `:has(> a)`, hangs from. */
function compile(tokens: Token[], reaches: Reaches, reach: number, leftmost?: Test): Test {
  const at = tokens.findLastIndex(({ type }) => COMBINATORS.has(type))
  if (tokens.length === 0 && leftmost) return leftmost
  const tests = tokens.slice(at + 1).map((token) => compileSimple(token, reaches, reach))
  if (at >= 0) {
    const { type } = tokens[at]
    const isUpward = type === 'descendant' || type === 'child'
    if (!isUpward) widen(reaches, ':children', Math.max(reach, SELF))
    const left = compile(tokens.slice(0, at), reaches, Math.max(reach, isUpward ? DESCENDANTS : SIBLINGS), leftmost)
    const step = isUpward ? parentOf : (element: Element) => element.previousElementSibling
    const repeats = type === 'descendant' || type === 'sibling'
    tests.push((element, states) => {
      for (let other = step(element); other; other = repeats ? step(other) : null) if (left(other, states)) return true
      return false
    })
  }
  return tests.length === 1 ? tests[0] : (element, states) => tests.every((test) => test(element, states))
}

const parentOf = (element: Element) => element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null

function widen(reaches: Reaches, feature: string, reach: number) {
  reaches.set(feature, Math.max(reach, reaches.get(feature) ?? 0))
}

function compileSimple(token: Token, reaches: Reaches, reach: number): Test {
  widen(reaches, featureOf(token), reach)
  if (token.type === 'attribute') return compileAttribute(token)
  if (token.type === 'tag') {
    const name = token.name.toLowerCase()
    return (element) => element.localName === name
  }
  if (token.type !== 'pseudo') return () => true
  const { name, data } = token
  if (!Array.isArray(data)) return pseudoClass(name, data, (feature) => widen(reaches, feature, reach))
  if (name === 'has') return compileHas(data, reaches)
  const tests = data.map((tokens) => compile(tokens, reaches, reach))
  const isAny: Test = (element, states) => tests.some((test) => test(element, states))
  if (name === 'not') return (element, states) => !isAny(element, states)
  return name === 'host' ? (element, states) => element === states.host && isAny(element, states) : isAny
}

function compileHas(list: Token[][], reaches: Reaches): Test {
  widen(reaches, ':children', EVERYONE)
  const isAnchor: Test = (element, states) => element === states.anchor
  const tests = list.map((tokens) => {
    const relative = COMBINATORS.has(tokens[0].type) ? tokens : [{ type: 'descendant' } as Token, ...tokens]
    return compile(relative, reaches, EVERYONE, isAnchor)
  })
  const looksAside = list.some(([{ type }]) => /adjacent|sibling/.test(type))
  return (anchor, outer) => {
    const states: States = { ...outer, anchor }
    const holds = (element: Element): boolean =>
      tests.some((test) => test(element, states)) || [...element.children].some(holds)
    return [...((looksAside && anchor.parentElement) || anchor).children].some(holds)
  }
}

function compileAttribute({ name, action, value: written, ignoreCase }: AttributeSelector): Test {
  const folds = ignoreCase === true || name === 'type'
  const wanted = folds ? written.toLowerCase() : written
  const accepts: Record<string, (value: string) => boolean> = {
    exists: () => true,
    equals: (value) => value === wanted,
    element: (value) => value === wanted || (value.includes(wanted) && classesOf(value).includes(wanted)),
    start: (value) => wanted !== '' && value.startsWith(wanted),
    end: (value) => wanted !== '' && value.endsWith(wanted),
    any: (value) => wanted !== '' && value.includes(wanted),
    hyphen: (value) => value === wanted || value.startsWith(`${wanted}-`),
  }
  const accept = accepts[action]
  if (!accept) throw new SyntaxError(`CSS has no attribute operator "${action}".`)
  return (element) => {
    const value = element.getAttribute(name)
    return value !== null && accept(folds ? value.toLowerCase() : value)
  }
}
