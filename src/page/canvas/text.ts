import { fontOf, textWidth } from '../layout/boxes/text.ts'

const PIXELS_PER: Record<string, number> = { px: 1, pt: 4 / 3, em: 10, rem: 16, '%': 0.1 }
const FONT = /^(.*?)(\d*\.?\d+)(px|pt|em|rem|%)(?:\s*\/\s*\S+)?\s+(\S.*)$/

/** Undefined for a value that a context ignores. */
export function parseFont(font: string) {
  const [, variant, size, unit, family] = FONT.exec(font.trim()) ?? []
  if (!family) return undefined
  const weight = /bold|[1-9]00/.exec(variant)?.[0] ?? 'normal'
  return fontOf(family, Number(size) * PIXELS_PER[unit], weight)
}

/** Of the font size: how far capitals rise, and how far the tails of letters hang. */
const CAPITAL = 0.72
const TAIL = 0.21

interface Setting {
  font: string
  letterSpacing: string
  textAlign: string
  textBaseline: string
}

/** From a table of advances, and never from the machine's fonts. */
export function measure(text: string, { font, letterSpacing, textAlign, textBaseline }: Setting) {
  const parsed = parseFont(font)!
  const { size, face } = parsed
  const width = textWidth(text, parsed) + (Number.parseFloat(letterSpacing) || 0) * text.length
  const [ascent, descent] = [face.ascent, face.descent].map((part) => Math.round((part * size) / 1000))
  const top = (size * face.ascent) / (face.ascent + face.descent)
  const drop = { top, hanging: 0.8 * ascent, middle: top - size / 2, bottom: top - size }[textBaseline] ?? 0
  const left = { center: width / 2, right: width, end: width }[textAlign] ?? 0
  return {
    width,
    actualBoundingBoxLeft: left,
    actualBoundingBoxRight: width - left,
    actualBoundingBoxAscent: (text.trim() ? Math.round(CAPITAL * size) : 0) - drop,
    actualBoundingBoxDescent: (/[gjpqy,;()]/.test(text) ? Math.round(TAIL * size) : 0) + drop,
    fontBoundingBoxAscent: ascent - drop,
    fontBoundingBoxDescent: descent + drop,
    alphabeticBaseline: 0 - drop,
  }
}
