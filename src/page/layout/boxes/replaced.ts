import type { Style } from '../style/style.ts'
import type { Format, LayoutBox } from './box.ts'
import { most } from './sizes.ts'
import { fontOfStyle, metricsOf, textWidth } from './text.ts'

interface Natural {
  width?: number
  height?: number
  ratio?: number
  /** Whether it shows a line of text, and so sits on that text's baseline. */
  hasText?: boolean
}

const DEFAULT = { width: 300, height: 150 }
const SELECT_ARROW = 20

const picture = (width: number, height: number): Natural => ({ width, height, ratio: width / height || undefined })
const lineOf = (style: Style) => metricsOf(style).above + metricsOf(style).below
const label = (style: Style, width: number): Natural => ({ width, height: lineOf(style), hasText: true })

function attribute({ element }: Style, name: string, fallback: number) {
  const value = Number.parseInt(element.getAttribute(name) ?? '')
  return value >= 0 ? value : fallback
}

/** The width of a field for some number of characters. */
const fieldWidth = (style: Style, characters: number) => Math.ceil(style.fontSize * (0.59 * characters + 0.87))

function inputSize(style: Style): Natural {
  const { type, value } = style.element as HTMLInputElement
  if (type === 'checkbox' || type === 'radio') return { width: 13, height: 13 }
  if (type === 'range') return { width: 129, height: 16 }
  if (type === 'file') return { width: 253, height: 21, hasText: true }
  if (!/^(button|submit|reset)$/.test(type)) return label(style, fieldWidth(style, attribute(style, 'size', 20)))
  return label(style, textWidth(value || { submit: 'Submit', reset: 'Reset' }[type] || '', fontOfStyle(style)))
}

const NATURAL: Record<string, (style: Style) => Natural> = {
  canvas: (style) => picture(attribute(style, 'width', DEFAULT.width), attribute(style, 'height', DEFAULT.height)),
  img(style) {
    const { naturalWidth, naturalHeight } = style.element as HTMLImageElement
    const written = picture(attribute(style, 'width', 0), attribute(style, 'height', 0))
    return naturalWidth ? picture(naturalWidth, naturalHeight) : { width: 0, height: 0, ratio: written.ratio }
  },
  video({ element }) {
    const { videoWidth, videoHeight } = element as HTMLVideoElement
    return picture(videoWidth || DEFAULT.width, videoHeight || DEFAULT.height)
  },
  svg({ element }) {
    const [, , width, height] = (element.getAttribute('viewBox') ?? '')
      .trim()
      .split(/[\s,]+/)
      .map(Number)
    return width > 0 && height > 0 ? { ratio: width / height } : DEFAULT
  },
  iframe: () => DEFAULT,
  embed: () => DEFAULT,
  object: () => DEFAULT,
  progress: () => DEFAULT,
  meter: () => DEFAULT,
  audio: () => ({ width: 300, height: 54 }),
  input: inputSize,
  select(style) {
    const options = [...style.element.querySelectorAll('option')]
    const widest = most(options.map(({ textContent }) => textWidth(textContent.trim(), fontOfStyle(style))))
    return { width: Math.ceil(widest) + SELECT_ARROW, height: lineOf(style) + 2, hasText: true }
  },
  textarea: (style) => ({
    width: Math.ceil(attribute(style, 'cols', 20) * style.fontSize * 0.6) + 15,
    height: attribute(style, 'rows', 2) * lineOf(style),
  }),
}

export const isReplaced = ({ element, pseudo }: Style) => !pseudo && Object.hasOwn(NATURAL, element.localName)

const natural = ({ style }: LayoutBox) => NATURAL[style.tag](style)

/** Pictures and form controls, whose content has a size of its own. */
export const replaced: Format = {
  natural,
  widths(box) {
    const { width = 0 } = natural(box)
    return { min: width, max: width }
  },
  lay(box, _, given) {
    const { height = DEFAULT.height, hasText } = natural(box)
    const { above, below } = metricsOf(box.style)
    const baseline = box.inset('top') + ((given ?? height) - above - below) / 2 + above
    if (hasText) box.baselines = { first: baseline, last: baseline }
    else if (box.style.tag === 'input') box.baselines = { first: height, last: height }
    return height
  },
}
