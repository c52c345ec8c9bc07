/** Pixels, a function of what percentages refer to, or a keyword such as `auto`. */
export type Length = number | ((base: number) => number) | string

/** What relative units are measured against. */
export interface Units {
  readonly fontSize: number
  readonly rootFontSize: number
  readonly viewport: { width: number; height: number }
}

type Term = (base: number) => number

/** Angles come out in degrees, times in milliseconds and resolutions in dots a pixel. */
const FIXED: Record<string, number> = {
  '': 1,
  px: 1,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  q: 96 / 101.6,
  pt: 4 / 3,
  pc: 16,
  deg: 1,
  rad: 180 / Math.PI,
  grad: 0.9,
  turn: 360,
  ms: 1,
  s: 1000,
  dppx: 1,
  x: 1,
  dpi: 1 / 96,
}
const OF_FONT: Record<string, number> = { em: 1, ex: 0.5, ch: 0.556, cap: 0.72, lh: 1.15 }
const CONSTANTS: Record<string, number> = { pi: Math.PI, e: Math.E, infinity: 2 ** 25 }
const FUNCTIONS: Record<string, (...values: number[]) => number> = {
  '(': (value) => value,
  'calc(': (value) => value,
  '-webkit-calc(': (value) => value,
  'min(': Math.min,
  'max(': Math.max,
  'abs(': Math.abs,
  'clamp(': (low, value, high) => Math.max(low, Math.min(value, high)),
  'round(': (value, step = 1) => Math.round(value / step) * step,
  'sin(': (degrees) => Math.sin(degrees / FIXED.rad),
  'cos(': (degrees) => Math.cos(degrees / FIXED.rad),
}
const DIMENSION = /^([+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?)([a-z]*|%)$/
const TOKEN = /[+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?[a-z%]*|[a-z-]*\(|[a-z]+|\S/g

/** For values in which no relative unit matters. */
export const PLAIN: Units = { fontSize: 16, rootFontSize: 16, viewport: { width: 0, height: 0 } }

function pixelsPer(unit: string, units: Units): number {
  if (Object.hasOwn(FIXED, unit)) return FIXED[unit]
  if (Object.hasOwn(OF_FONT, unit)) return OF_FONT[unit] * units.fontSize
  if (unit === 'rem') return units.rootFontSize
  const { width, height } = units.viewport
  const sides = { w: width, i: width, h: height, b: height, min: Math.min(width, height), max: Math.max(width, height) }
  return sides[/^(?:[dsl]?v|cq)(.+)/.exec(unit)?.[1] as 'w'] / 100
}

/** Evaluates a number with any unit, or a `calc()`. Anything else comes back as the keyword that it is. */
export function parseLength(value: string, units: Units): Length {
  const text = value.toLowerCase()
  const term = text.endsWith(')') ? parseMath(text, units) : parseDimension(text, units)
  if (!term || !Number.isFinite(term(1))) return text
  return text.includes('%') ? term : term(0)
}

/** Undefined for a keyword, and for a percentage of a size that is not known. */
export function resolve(length: Length, base: number | undefined): number | undefined {
  if (typeof length === 'number') return length
  return typeof length === 'function' && base !== undefined ? length(base) : undefined
}

/** A number, angle or time, in which 100% is 1. */
export function numberOf(value: string): number | undefined {
  return resolve(parseLength(value, PLAIN), 1)
}

function parseDimension(text: string, units: Units): Term | undefined {
  const [, digits, unit] = DIMENSION.exec(text) ?? []
  if (!digits) return undefined
  const amount = Number(digits)
  if (unit === '%') return (base) => (amount * base) / 100
  const pixels = amount * pixelsPer(unit, units)
  return () => pixels
}

function parseMath(text: string, units: Units): Term | undefined {
  const tokens = (text.match(TOKEN) ?? []).toReversed()
  const next = () => tokens.at(-1)

  function sum(): Term {
    let term = product()
    while (next() === '+' || next() === '-') {
      const [left, sign, right] = [term, tokens.pop() === '+' ? 1 : -1, product()]
      term = (base) => left(base) + sign * right(base)
    }
    return term
  }

  function product(): Term {
    let term = factor()
    while (next() === '*' || next() === '/') {
      const [left, operator, right] = [term, tokens.pop(), factor()]
      term = operator === '*' ? (base) => left(base) * right(base) : (base) => left(base) / right(base)
    }
    return term
  }

  function factor(): Term {
    const token = tokens.pop() ?? ''
    if (!token.endsWith('(') || !(token in FUNCTIONS))
      return parseDimension(token, units) ?? (() => CONSTANTS[token] ?? Number.NaN)
    const terms = [sum()]
    let closer
    while ((closer = tokens.pop()) === ',') terms.push(sum())
    return closer === ')' ? (base) => FUNCTIONS[token](...terms.map((term) => term(base))) : () => Number.NaN
  }

  const term = factor()
  return tokens.length === 0 ? term : undefined
}
