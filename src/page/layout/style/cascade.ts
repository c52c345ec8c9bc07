import { hasSubstitution, isCustom, isInherited, normalize } from '../css/properties.ts'
import { compareLayers, type Match, type RuleSet } from '../css/rule-set.ts'
import { expand, longhandsOf } from '../css/shorthands.ts'
import { indexOutside, type Declaration } from '../css/syntax.ts'
import type { Style } from './style.ts'

/** A value that has variables in it, as written for the longhand or for a shorthand of it. */
interface Pending {
  name: string
  value: string
}

type Values = Map<string, string | Pending>

/** What the style sheets say of an element. It changes only when another set of rules matches. */
export interface Declared {
  normal: Values
  important: Values
}

const DEEPEST_VARIABLE = 32

function put(values: Values, { name, value }: Pending, defaults?: Values) {
  if (hasSubstitution(value)) {
    for (const longhand of longhandsOf(name) ?? [name]) values.set(longhand, { name, value })
    return
  }
  for (const [longhand, part] of expand(name, value)) {
    if (part === 'unset') values.set(longhand, isInherited(longhand) ? 'inherit' : 'initial')
    else if (!part.startsWith('revert')) values.set(longhand, part)
    else if (defaults?.has(longhand)) values.set(longhand, defaults.get(longhand)!)
    else values.delete(longhand)
  }
}

/** `hints` are what attributes such as an image's `width` stand for. Matches come weakest first. */
export function declare(defaults: Match[], hints: Pending[], authored: Match[]): Declared {
  const normal: Values = new Map()
  const important: Values = new Map()
  const apply = (matches: Match[], values: Values, base?: Values) => {
    for (const match of matches) {
      for (const one of match.declarations()) if (one.important === (values === important)) put(values, one, base)
    }
  }
  apply(defaults, normal)
  const base = new Map(normal)
  for (const hint of hints) put(normal, hint)
  apply(authored, normal, base)
  // Among important declarations, the order of layers and of origins is reversed.
  apply([...authored.toSorted((a, b) => compareLayers(b, a)), ...defaults], important, base)
  return { normal, important }
}

/** The element's own values: its rules and its `style` attribute together, with variables filled in. */
export function compute(style: Style, inline: Declaration[], registered: RuleSet['registered']): Map<string, string> {
  const { normal, important } = style.declared!
  const values = new Map(normal)
  for (const one of inline) if (!one.important) put(values, one)
  for (const [name, value] of important) values.set(name, value)
  for (const one of inline) if (one.important) put(values, one)

  const variable = (name: string, depth: number): string | undefined => {
    const { initial, inherits = true } = registered.get(name) ?? {}
    const value = values.get(name) ?? (inherits ? 'inherit' : 'initial')
    if (typeof value === 'object') return substitute(value.value, (inner) => variable(inner, depth + 1), depth)
    if (value === 'initial') return initial
    return value === 'inherit' ? style.parent?.get(name) || initial : value
  }
  for (const [longhand, pending] of values) {
    if (typeof pending === 'string') continue
    const filled = substitute(pending.value, (name) => variable(name, 0))
    const valid = filled === undefined ? undefined : normalize(pending.name, filled.trim())
    if (valid !== undefined) values.set(longhand, new Map(expand(pending.name, valid)).get(longhand)!)
    else if (isCustom(longhand)) values.set(longhand, 'initial')
    else values.delete(longhand)
  }
  return values as Map<string, string>
}

/** Fills in `var()` and `env()`. Undefined if a variable has neither a value nor a fallback, or refers to itself. */
export function substitute(text: string, valueOf: (name: string) => string | undefined, depth = 0): string | undefined {
  const start = text.search(/\b(var|env)\(/)
  if (start < 0) return text
  if (depth > DEEPEST_VARIABLE) return undefined
  const end = indexOutside(text, ')', start + 4)
  const comma = Math.min(end, indexOutside(text, ',)', start + 4))
  const name = text.slice(start + 4, comma).trim()
  const found = isCustom(name) ? valueOf(name) : name.startsWith('safe-area-') ? '0px' : undefined
  const value = found ?? (comma < end ? substitute(text.slice(comma + 1, end).trim(), valueOf, depth) : undefined)
  const rest = value === undefined ? undefined : substitute(text.slice(end + 1), valueOf, depth)
  return rest === undefined ? undefined : text.slice(0, start) + value + rest
}
