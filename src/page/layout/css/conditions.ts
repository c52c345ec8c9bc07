import type { PageOptions } from '../../options.ts'
import { isProperty } from './declaration.ts'
import { parseLength, PLAIN, resolve } from './lengths.ts'
import { normalize } from './properties.ts'
import { asCall, split } from './syntax.ts'

/** What a media query asks about. */
export type Device = Pick<PageOptions, 'viewport' | 'touch'> & { pixelRatio?: number }

type Keywords = Record<string, string>

const MOUSE: Keywords = { hover: 'hover', 'any-hover': 'hover', pointer: 'fine', 'any-pointer': 'fine' }
const TOUCH_SCREEN: Keywords = { hover: 'none', 'any-hover': 'none', pointer: 'coarse', 'any-pointer': 'coarse' }
/** A browser's default settings. */
const SETTINGS: Keywords = {
  update: 'fast',
  scripting: 'enabled',
  'prefers-color-scheme': 'light',
  'prefers-reduced-motion': 'no-preference',
  'prefers-contrast': 'no-preference',
  'prefers-reduced-transparency': 'no-preference',
  'forced-colors': 'none',
  'display-mode': 'browser',
  'color-gamut': 'srgb',
  'dynamic-range': 'standard',
}

/** Evaluates `not`, `and`, `or` and brackets, and leaves the rest to `test`. */
function evaluate(condition: string, test: (text: string) => boolean): boolean {
  const words = split(condition.replace(/\b(and|or|not)\(/g, '$1 (').replace(/\)(?=and|or)/g, ') '))
  if (words[0] === 'not') return !evaluate(words.slice(1).join(' '), test)
  const holds = (word: string) => {
    const [name, inside] = asCall(word) ?? []
    if (name !== '') return test(word)
    return /^(\(|not\b)/.test(inside!) ? evaluate(inside!, test) : test(inside!)
  }
  const terms = words.filter((word) => !/^(and|or|only)$/.test(word))
  return words.includes('or') ? terms.some(holds) : terms.every(holds)
}

export function matchesMedia(queries: string, device: Device): boolean {
  const list = split(queries.toLowerCase(), ',')
  return list.length === 0 || list.some((query) => evaluate(query, (feature) => hasFeature(feature, device)))
}

function hasFeature(feature: string, device: Device): boolean {
  const { viewport, pixelRatio = 1 } = device
  const { width, height } = viewport
  const measures: Record<string, number> = {
    width,
    height,
    'inline-size': width,
    'aspect-ratio': width / height,
    resolution: pixelRatio,
    'pixel-ratio': pixelRatio,
    color: 8,
  }
  const valueOf = (text: string): number => {
    const [top, bottom] = split(text, '/')
    if (bottom) return Number(top) / Number(bottom)
    return measures[text.replace('device-', '')] ?? resolve(parseLength(text, { ...PLAIN, viewport }), undefined)
  }
  const range = feature.split(/\s*([<>]=?|=)\s*/)
  if (range.length > 1) {
    const holds = (at: number) => compare(valueOf(range[at - 1]), range[at], valueOf(range[at + 1]))
    return holds(1) && (range.length < 5 || holds(3))
  }
  const [, bound, name, wanted] = /^(?:-webkit-)?(min-|max-)?([\w-]*)\s*(?::\s*(.*))?/s.exec(feature)!
  const orientation = width > height ? 'landscape' : 'portrait'
  const keyword = name === 'orientation' ? orientation : (SETTINGS[name] ?? (device.touch ? TOUCH_SCREEN : MOUSE)[name])
  if (keyword) return wanted ? wanted === keyword : !keyword.startsWith('no')
  if (!wanted) return name === 'all' || name === 'screen' || valueOf(name) > 0
  return compare(valueOf(name), bound === 'min-' ? '>=' : bound === 'max-' ? '<=' : '=', valueOf(wanted))
}

function compare(left: number, operator: string, right: number) {
  return left === right
    ? operator.includes('=')
    : left < right
      ? operator[0] === '<'
      : left > right && operator[0] === '>'
}

/** Whether Chromium has the property, and for those that bear on layout, the value. */
export function supports(condition: string): boolean {
  return evaluate(/^[\w-]+\s*:/.test(condition) ? `(${condition})` : condition, (text) => {
    const [, name, value] = /^([\w-]+)\s*:\s*(.*)$/s.exec(text) ?? []
    if (!name) return text.startsWith('selector(') && !text.includes(':-moz-')
    return isProperty(name) && normalize(name, value) !== undefined
  })
}
