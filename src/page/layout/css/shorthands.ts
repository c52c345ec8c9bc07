import { numberOf } from './lengths.ts'
import { CORNERS, CSS_WIDE, INITIAL, SIDES } from './properties.ts'
import { split } from './syntax.ts'

/** `read` gives a value for each longhand, in order. One that it leaves out is reset. */
interface Shorthand {
  longhands: string[]
  read(value: string): (string | undefined)[]
}

const BORDER_STYLE = /^(none|hidden|dotted|dashed|solid|double|groove|ridge|inset|outset)$/
const BORDER_WIDTHS: Record<string, string> = { thin: '1px', medium: '3px', thick: '5px' }
const EASING = /^(ease(-in)?(-out)?|linear|step-(start|end)|(cubic-bezier|steps|linear)\(.*)$/
const FONT =
  /^(.*?)((?:[\d.]+[a-z%]+|(?:calc|clamp|min|max)\(.*\)|(?:x+-)?(?:small|large)|medium))(?:\s*\/\s*(\S+))?\s+([^\d\s].*)$/s

const isNumber = (word: string) => Number.isFinite(Number(word))
const isTime = (word: string) => /\ds\b|\dms\b/.test(word) && numberOf(word) !== undefined
const matching = (pattern: RegExp) => (word: string) => pattern.test(word)
const anything = () => true

const alias = (...longhands: string[]): Shorthand => ({ longhands, read: (value) => longhands.map(() => value) })
const pair = (...longhands: string[]): Shorthand => ({
  longhands,
  read(value) {
    const [first, second = first] = split(value)
    return [first, second]
  },
})
const around = (pattern: string, places: readonly string[] = SIDES): Shorthand => ({
  longhands: places.map((place) => pattern.replace('*', place)),
  read(value) {
    const [top, right = top, bottom = top, left = right] = split(split(value, '/')[0] ?? '')
    return [top, right, bottom, left]
  },
})

/** Gives each word to the first longhand that is still free and accepts it. */
function sort(value: string, accepts: ((word: string) => boolean)[]) {
  const slots: (string | undefined)[] = accepts.map(() => undefined)
  for (const word of split(value)) {
    const index = accepts.findIndex((accept, at) => slots[at] === undefined && accept(word))
    if (index >= 0) slots[index] = word
  }
  return slots
}

const border = (...sides: string[]): Shorthand => ({
  longhands: sides.flatMap((side) => ['width', 'style', 'color'].map((part) => `border-${side}-${part}`)),
  read(value) {
    const isWidth = (word: string) => word in BORDER_WIDTHS || numberOf(word) !== undefined
    const [width, style, color] = sort(value, [isWidth, matching(BORDER_STYLE), anything])
    return sides.flatMap(() => [BORDER_WIDTHS[width!] ?? width, style, color])
  },
})

/** A comma-separated list of which each item sets all the parts. */
function layered(prefix: string, parts: Record<string, (word: string) => boolean>): Shorthand {
  const longhands = Object.keys(parts).map((part) => `${prefix}-${part}`)
  return {
    longhands,
    read(value) {
      const layers = split(value, ',').map((layer) => sort(layer, Object.values(parts)))
      return longhands.map((name, index) => layers.map((layer) => layer[index] ?? INITIAL.get(name)).join(', '))
    },
  }
}

const gridLines = (...longhands: string[]): Shorthand => ({
  longhands,
  read(value) {
    const lines: (string | undefined)[] = split(value, '/')
    const named = (line?: string) => (line && /^(?!span )[a-z_]/i.test(line) ? line : undefined)
    for (let at = 1; at < longhands.length; at++) lines[at] ??= named(lines[at === 3 ? 1 : 0])
    return lines
  },
})

const gridTemplate: Shorthand = {
  longhands: ['grid-template-rows', 'grid-template-columns', 'grid-template-areas'],
  read(value) {
    const [rows = '', columns] = split(value, '/')
    const areas = rows.match(/"[^"]*"|'[^']*'/g)
    if (!areas) return [rows, columns]
    const sizes = rows.split(/"[^"]*"|'[^']*'/).slice(1)
    return [sizes.map((size) => size.trim() || 'auto').join(' '), columns, areas.join(' ')]
  },
}

/** Logical properties are read as in left-to-right, horizontal writing. */
function logical(name: string, physical: string): Record<string, Shorthand> {
  const [top, right, bottom, left] = SIDES.map((side) => physical.replace('*', side))
  return {
    [`${name}-inline`]: pair(left, right),
    [`${name}-block`]: pair(top, bottom),
    [`${name}-inline-start`]: alias(left),
    [`${name}-inline-end`]: alias(right),
    [`${name}-block-start`]: alias(top),
    [`${name}-block-end`]: alias(bottom),
  }
}

const table: Record<string, Shorthand> = {
  margin: around('margin-*'),
  padding: around('padding-*'),
  inset: around('*'),
  ...logical('margin', 'margin-*'),
  ...logical('padding', 'padding-*'),
  ...logical('inset', '*'),
  border: border(...SIDES),
  ...Object.fromEntries(SIDES.map((side) => [`border-${side}`, border(side)])),
  'border-width': around('border-*-width'),
  'border-style': around('border-*-style'),
  'border-color': around('border-*-color'),
  'border-radius': around('border-*-radius', CORNERS),
  'inline-size': alias('width'),
  'block-size': alias('height'),
  'min-inline-size': alias('min-width'),
  'min-block-size': alias('min-height'),
  'max-inline-size': alias('max-width'),
  'max-block-size': alias('max-height'),
  'word-wrap': alias('overflow-wrap'),
  overflow: pair('overflow-x', 'overflow-y'),
  gap: pair('row-gap', 'column-gap'),
  'grid-gap': pair('row-gap', 'column-gap'),
  'grid-row-gap': alias('row-gap'),
  'grid-column-gap': alias('column-gap'),
  'place-items': pair('align-items', 'justify-items'),
  'place-content': pair('align-content', 'justify-content'),
  'place-self': pair('align-self', 'justify-self'),
  'grid-row': gridLines('grid-row-start', 'grid-row-end'),
  'grid-column': gridLines('grid-column-start', 'grid-column-end'),
  'grid-area': gridLines('grid-row-start', 'grid-column-start', 'grid-row-end', 'grid-column-end'),
  'grid-template': gridTemplate,
  grid: gridTemplate,
  'flex-flow': {
    longhands: ['flex-wrap', 'flex-direction'],
    read: (value) => sort(value, [matching(/wrap/), anything]),
  },
  flex: {
    longhands: ['flex-grow', 'flex-shrink', 'flex-basis'],
    read(value) {
      if (value === 'none') return ['0', '0', 'auto']
      const [grow = '1', shrink = '1', basis = '0%'] = sort(value, [isNumber, isNumber, anything])
      return [grow, shrink, basis]
    },
  },
  font: {
    longhands: ['font-weight', 'font-size', 'line-height', 'font-family'],
    read(value) {
      const [, front = '', size, lineHeight, family] = FONT.exec(value) ?? []
      return [/bold|\d+/.exec(front)?.[0], size, lineHeight, family]
    },
  },
  background: {
    longhands: ['background-image', 'background-color'],
    read(value) {
      const isColor =
        /^(#|(rgb|hsl|hwb|ok|lab|lch|color).*\(|(?!none|center|top|left|right|bottom|cover|contain|fixed|repeat)[a-z]+$)/i
      return sort(value, [matching(/^(url|.*gradient)\(/), matching(isColor)])
    },
  },
  transition: layered('transition', {
    duration: isTime,
    delay: isTime,
    'timing-function': matching(EASING),
    behavior: matching(/^allow-discrete$/),
    property: anything,
  }),
  animation: layered('animation', {
    duration: isTime,
    delay: isTime,
    'timing-function': matching(EASING),
    'iteration-count': (word) => word === 'infinite' || isNumber(word),
    direction: matching(/^(normal|reverse|alternate(-reverse)?)$/),
    'fill-mode': matching(/^(forwards|backwards|both)$/),
    'play-state': matching(/^(running|paused)$/),
    name: anything,
  }),
  all: { longhands: [...INITIAL.keys()], read: () => [] },
}
const SHORTHANDS = new Map(Object.entries(table))

/** Undefined for a longhand. */
export const longhandsOf = (name: string): readonly string[] | undefined => SHORTHANDS.get(name)?.longhands

/** A declaration as the longhands that it sets. */
export function expand(name: string, value: string): [name: string, value: string][] {
  const shorthand = SHORTHANDS.get(name)
  if (!shorthand) return [[name, value]]
  const values = CSS_WIDE.test(value) ? shorthand.longhands.map(() => value) : shorthand.read(value)
  return shorthand.longhands.map((longhand, index) => [longhand, values[index] ?? 'initial'])
}

/** A shorthand's value from those of its longhands, or '' if one of them has none. */
export function contract(name: string, valueOf: (longhand: string) => string): string {
  const values = longhandsOf(name)!.map(valueOf)
  if (values.includes('')) return ''
  const isRepeating = /^(margin|padding|inset|border-(width|style|color|radius)|overflow|gap)$/.test(name)
  while (isRepeating && values.length > 1 && values.at(-1) === values[values.length === 4 ? 1 : 0]) values.pop()
  return values.join(' ')
}
