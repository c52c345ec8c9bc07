import { IDENTITY, type Matrix } from './matrix.ts'
import { isColour, REALISE, type Paint } from './paints.ts'
import { trace, type Outline } from './path.ts'
import { FAMILY, type Pen } from './skia.ts'
import { parseFont } from './text.ts'

/** A context's properties, as they begin. */
export const SETTINGS = {
  fillStyle: '#000000' as Paint,
  strokeStyle: '#000000' as Paint,
  globalAlpha: 1,
  globalCompositeOperation: 'source-over',
  filter: 'none',
  imageSmoothingEnabled: true,
  imageSmoothingQuality: 'low',
  lineWidth: 1,
  lineCap: 'butt',
  lineJoin: 'miter',
  miterLimit: 10,
  lineDashOffset: 0,
  shadowBlur: 0,
  shadowColor: 'rgba(0, 0, 0, 0)',
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  font: '10px sans-serif',
  direction: 'ltr',
  letterSpacing: '0px',
  wordSpacing: '0px',
  textAlign: 'start',
  textBaseline: 'alphabetic',
}

export type Setting = keyof typeof SETTINGS

export type State = typeof SETTINGS & {
  matrix: Matrix
  dashes: number[]
  clips: { outline: Outline; matrix: Matrix; rule: string }[]
}

export const FIRST_STATE: State = { ...SETTINGS, matrix: IDENTITY, dashes: [], clips: [] }

const KEYWORDS: Partial<Record<Setting, RegExp>> = {
  globalCompositeOperation:
    /^((source|destination)-(over|in|out|atop)|lighter|copy|xor|multiply|screen|overlay|darken|lighten|color(-dodge|-burn)?|(hard|soft)-light|difference|exclusion|hue|saturation|luminosity)$/,
  lineCap: /^(butt|round|square)$/,
  lineJoin: /^(round|bevel|miter)$/,
  textAlign: /^(start|end|left|right|center)$/,
  textBaseline: /^(top|hanging|middle|alphabetic|ideographic|bottom)$/,
}

/** The value that a property takes. Undefined when the context would ignore it. */
export function accepted(name: Setting, value: any): unknown {
  const kind = typeof SETTINGS[name]
  if (kind === 'boolean') return Boolean(value)
  if (kind === 'string') {
    if (value === undefined || value === null) return undefined
    if (name === 'font') return parseFont(String(value)) && String(value)
    if (value[REALISE]) return value
    const text = String(value)
    const isPaint = name === 'fillStyle' || name === 'strokeStyle' || name === 'shadowColor'
    return (isPaint ? isColour(text) : (KEYWORDS[name]?.test(text) ?? true)) ? text : undefined
  }
  const number = Number(value)
  if (name === 'globalAlpha') return number >= 0 && number <= 1 ? number : undefined
  if (name === 'lineWidth' && number <= 0) return undefined
  return Number.isFinite(number) ? number : undefined
}

/** Puts a pen that is in its first state into this one. */
export function assume(pen: Pen, state: State): void {
  for (const { outline, matrix, rule } of state.clips) {
    Reflect.apply(Reflect.get(pen, 'clip'), pen, [...trace(pen, outline, matrix), rule])
  }
  pen.setTransform(...state.matrix)
  if (state.dashes.length > 0) pen.setLineDash(state.dashes)
  for (const name of Object.keys(SETTINGS) as Setting[]) {
    const value = state[name]
    if (name !== 'font' && value !== SETTINGS[name]) {
      Reflect.set(pen, name, typeof value === 'object' ? value[REALISE](pen) : value)
    }
  }
}

export function skiaFontOf({ font }: State): string {
  const { isBold, size } = parseFont(font)!
  return `${isBold ? 'bold ' : ''}${size}px ${FAMILY}`
}
