import { resolve } from '../css/lengths.ts'
import type { Style } from '../style/style.ts'

/** A stand-in for a family of fonts. Measures are in thousandths of the font size. */
interface Face {
  ascent: number
  descent: number
  gap: number
  /** Of the printable ASCII characters, from the space on. */
  regular: number[]
  bold: number[]
}

export interface Font {
  face: Face
  size: number
  isBold: boolean
}

const advances = (text: string) => text.split(' ').map(Number)
const FIXED_PITCH = Array.from({ length: 95 }, () => 600)

/** The measures of Arial, Times New Roman and Courier New. */
const SANS: Face = {
  ascent: 905,
  descent: 212,
  gap: 33,
  regular: advances(
    '278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556 278 278 584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722 667 611 722 667 944 667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833 556 556 556 556 333 500 278 556 500 722 500 500 500 334 260 334 584',
  ),
  bold: advances(
    '278 333 474 556 556 889 722 238 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556 333 333 584 584 584 611 975 722 722 722 722 667 611 778 722 278 556 722 611 833 722 778 667 778 722 667 611 722 667 944 667 667 611 333 278 333 584 556 333 556 611 556 611 556 333 611 611 278 278 556 278 889 611 611 611 611 389 556 333 611 556 778 556 556 500 389 280 389 584',
  ),
}
const SERIF: Face = {
  ascent: 891,
  descent: 216,
  gap: 42,
  regular: advances(
    '250 333 408 500 500 833 778 180 333 333 500 564 250 333 250 278 500 500 500 500 500 500 500 500 500 500 278 278 564 564 564 444 921 722 667 667 722 611 556 722 722 333 389 722 611 889 722 722 556 722 667 556 611 722 722 944 722 722 611 333 278 333 469 500 333 444 500 444 500 444 333 500 500 278 278 500 278 778 500 500 500 500 333 389 278 500 500 722 500 500 444 480 200 480 541',
  ),
  bold: advances(
    '250 333 555 500 500 1000 833 278 333 333 500 570 250 333 250 278 500 500 500 500 500 500 500 500 500 500 333 333 570 570 570 500 930 722 667 722 722 667 611 778 778 389 500 778 667 944 722 778 611 778 722 556 667 722 722 1000 722 722 667 333 278 333 581 500 333 500 556 444 556 444 333 500 556 278 333 556 278 833 556 500 556 556 444 389 333 556 500 722 500 500 444 394 220 394 520',
  ),
}
const MONOSPACE: Face = { ascent: 833, descent: 300, gap: 0, regular: FIXED_PITCH, bold: FIXED_PITCH }

export function fontOf(family: string, size: number, weight: string): Font {
  const face = /mono|courier|consolas/i.test(family)
    ? MONOSPACE
    : /(?<!sans-)serif|times|georgia/i.test(family)
      ? SERIF
      : SANS
  return { face, size, isBold: weight.startsWith('bold') || Number(weight) >= 600 }
}

const readFont = (style: Style) => fontOf(style.get('font-family'), style.fontSize, style.get('font-weight'))
export const fontOfStyle = (style: Style): Font => style.derived(readFont)

/** An estimate: there is no kerning, and no font is read. */
export function textWidth(text: string, { face, size, isBold }: Font): number {
  const table = isBold ? face.bold : face.regular
  let width = 0
  for (const character of text) {
    const code = character.codePointAt(0)!
    if (code < 0x7f || code === 0xa0) width += table[code === 0xa0 ? 0 : code - 32] ?? 0
    else if (!/\p{M}|\p{Cf}/u.test(character)) width += code < 0x2190 ? table[78] : 1000
  }
  return (width * size) / 1000
}

/** How far a style's glyphs, and its line, reach from the baseline. Chromium rounds each of a font's measures. */
export const metricsOf = (style: Style) => style.derived(readMetrics)

function readMetrics(style: Style) {
  const { face, size } = fontOfStyle(style)
  const [ascent, descent, gap] = [face.ascent, face.descent, face.gap].map((part) => Math.round((part * size) / 1000))
  const line = lineHeightOf(style) ?? ascent + descent + gap
  const above = ascent + Math.floor((line - ascent - descent) / 2)
  return { ascent, descent, above, below: line - above }
}

/** A bare number is inherited as a factor, and a length as the pixels that it was where it was set. */
export function lineHeightOf(style: Style): number | undefined {
  const factor = /\d[a-z%]/i.test(style.get('line-height')) ? undefined : style.length('line-height')
  if (typeof factor === 'number') return factor * style.fontSize
  const source = style.sourceOf('line-height')
  return resolve(source.length('line-height'), source.fontSize)
}
