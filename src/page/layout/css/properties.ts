import { numberOf } from './lengths.ts'
import { split } from './syntax.ts'

export const SIDES = ['top', 'right', 'bottom', 'left'] as const
export const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'] as const
export const CSS_WIDE = /^(inherit|initial|unset|revert|revert-layer)$/

const words = (...lines: string[]) => lines.join(' ').split(' ')
const each = (value: string, ...lines: string[]) => words(...lines).map((name) => [name, value] as const)
const sided = (pattern: string) => SIDES.map((side) => pattern.replace('*', side)).join(' ')

export const INITIAL: ReadonlyMap<string, string> = new Map([
  ...each(
    'auto',
    'width height min-width min-height flex-basis z-index pointer-events aspect-ratio cursor',
    sided('*'),
  ),
  ...each('auto', 'align-self justify-self grid-auto-rows grid-auto-columns will-change user-select touch-action'),
  ...each('auto', 'grid-row-start grid-row-end grid-column-start grid-column-end'),
  ...each('none', 'max-width max-height float clear transform translate rotate scale perspective filter clip-path'),
  ...each(
    'none',
    'backdrop-filter grid-template-rows grid-template-columns grid-template-areas animation-name contain',
  ),
  ...each(
    'none',
    'animation-fill-mode text-transform background-image box-shadow text-shadow',
    sided('border-*-style'),
  ),
  ...each('normal', 'align-items align-content justify-items justify-content row-gap column-gap line-height content'),
  ...each('normal', 'white-space letter-spacing font-style animation-direction transition-behavior mix-blend-mode'),
  ...each(
    '0px',
    'border-spacing',
    sided('margin-*'),
    sided('padding-*'),
    ...CORNERS.map((at) => `border-${at}-radius`),
  ),
  ...each('0s', 'transition-duration transition-delay animation-duration animation-delay'),
  ...each('ease', 'transition-timing-function animation-timing-function'),
  ...each('visible', 'visibility overflow-x overflow-y backface-visibility content-visibility'),
  ...each('0', 'flex-grow order'),
  ...each('1', 'flex-shrink opacity animation-iteration-count'),
  ...each('row', 'flex-direction grid-auto-flow'),
  ...each('50% 50%', 'transform-origin perspective-origin'),
  ...each('3px', sided('border-*-width')),
  ...Object.entries({
    display: 'inline',
    position: 'static',
    'box-sizing': 'content-box',
    'flex-wrap': 'nowrap',
    'text-align': 'start',
    'vertical-align': 'baseline',
    'font-size': '16px',
    'font-weight': '400',
    'font-family': '"Times New Roman"',
    'transition-property': 'all',
    'animation-play-state': 'running',
    'transform-style': 'flat',
    direction: 'ltr',
    color: 'rgb(0, 0, 0)',
    'background-color': 'rgba(0, 0, 0, 0)',
    'object-fit': 'fill',
    'border-collapse': 'separate',
  }),
])

const INHERITED = new Set(
  words(
    'visibility pointer-events cursor color direction writing-mode line-height letter-spacing word-spacing white-space',
    'font-size font-family font-weight font-style text-align text-transform text-shadow text-indent word-break',
    'interactivity overflow-wrap border-spacing border-collapse list-style-type fill stroke image-rendering',
  ),
)

/** Chromium takes these with its old prefix too. */
export const unprefixed = (name: string) =>
  name[0] === '-'
    ? name.replace(/^-webkit-(?=trans|anim|flex|align|justify|persp|backface|filter|box-sizing|user-s)/, '')
    : name

export const isCustom = (name: string) => name.startsWith('--')
export const isInherited = (name: string) => INHERITED.has(name) || isCustom(name)

/** Whether a change to the property can move or resize a box, other than by a transform. */
export const affectsLayout = (name: string) => LAYOUT.test(name)
const LAYOUT =
  /^(display|position|float|clear|top|right|bottom|left|order|content|(m..-)?(width|height)|aspect-ratio|box-sizing|line-height|letter-spacing|white-space|word-break|vertical-align|text-(align|transform)|border-(\w+-(width|style)|spacing|collapse)|\w+-gap|(margin|padding|flex|grid|align|justify|font|overflow)-.+)$/

const TAKES_LENGTH = new Set(
  words('width height min-width min-height max-width max-height font-size', sided('* margin-* padding-*')),
)
const LENGTH_KEYWORD =
  /^(auto|none|(min|max|fit)-content|stretch|-webkit-fill-available|(x+-)?(small|large)r?|smaller|medium)$/
const KEYWORDS: Record<string, RegExp> = {
  display:
    /^(none|contents|flow-root|list-item|-webkit-(box|flex)|(inline[- ]|block )?(block|flex|grid|table)|inline|table-[a-z-]+)$/,
  position: /^(static|relative|absolute|fixed|sticky)$/,
  visibility: /^(visible|hidden|collapse)$/,
}

export const hasSubstitution = (value: string) => value.includes('var(') || value.includes('env(')

/**
 * A value as CSSOM gives it back, or undefined for one that a browser ignores, such as `NaNpx`. Only what bears on
 * layout is checked. In quirks mode a bare number is pixels.
 */
export function normalize(name: string, value: string, quirks = false): string | undefined {
  if (isCustom(name) || hasSubstitution(value) || CSS_WIDE.test(value)) return value
  if (TAKES_LENGTH.has(name)) return normalizeLength(name, value.toLowerCase(), quirks)
  if (name in KEYWORDS) return KEYWORDS[name].test(value.toLowerCase()) ? value.toLowerCase() : undefined
  if (name === 'opacity') return numberOf(value)?.toString()
  if (name === 'margin' || name === 'padding' || name === 'inset') {
    const parts = split(value.toLowerCase()).map((part) => normalizeLength(name, part, quirks))
    return parts.includes(undefined) ? undefined : parts.join(' ')
  }
  if (value[0] === '#') return value.replace(/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i, rgbOf)
  return value === '' || /NaN|undefined/.test(value.replace(/url\(.*\)|".*"|'.*'/, '')) ? undefined : value
}

function normalizeLength(name: string, value: string, quirks: boolean) {
  if (value !== '' && Number.isFinite(Number(value)))
    return quirks || Number(value) === 0 ? `${Number(value)}px` : undefined
  if (LENGTH_KEYWORD.test(value) || value.startsWith('anchor')) return value
  const isNegative = /^-[\d.]/.test(value) && /width|height|padding|font/.test(name)
  return isNegative || numberOf(value) === undefined ? undefined : value
}

function rgbOf(_: string, digits: string) {
  const pairs = (digits.length <= 4 ? digits.replace(/./g, '$&$&') : digits).match(/../g)!
  const [red, green, blue, alpha = 255] = pairs.map((pair) => Number.parseInt(pair, 16))
  return alpha === 255
    ? `rgb(${red}, ${green}, ${blue})`
    : `rgba(${red}, ${green}, ${blue}, ${+(alpha / 255).toFixed(3)})`
}
