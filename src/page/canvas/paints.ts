import { colord, extend, type Plugin } from 'colord'
import names from 'colord/plugins/names'
import { IDENTITY, initOf, matrixOf } from './matrix.ts'
import type { Picture } from './picture.ts'
import type { Pen } from './skia.ts'

extend([names as unknown as Plugin])

export const REALISE = Symbol('realise')

export class CanvasGradient {
  readonly #method: string
  readonly #args: number[]
  readonly #stops: [number, string][] = []

  constructor(method: string, args: number[]) {
    if (!args.every((arg) => Number.isFinite(Number(arg)))) throw new TypeError(`${method}: a value is not finite.`)
    this.#method = method
    this.#args = args.map(Number)
  }

  addColorStop(offset: number, colour: string): void {
    if (!(offset >= 0 && offset <= 1)) {
      throw new DOMException(`addColorStop: the offset ${offset} is outside 0 to 1.`, 'IndexSizeError')
    }
    this.#stops.push([Number(offset), String(colour)])
  }

  [REALISE](pen: Pen) {
    const gradient = Reflect.get(pen, this.#method).apply(pen, this.#args)
    for (const stop of this.#stops) gradient.addColorStop(...stop)
    return gradient
  }
}

export const TILE = Symbol('tile')

export class CanvasPattern {
  readonly [TILE]: Picture
  readonly #repetition: string
  #matrix = IDENTITY

  constructor(tile: Picture, repetition: string | null) {
    this[TILE] = tile
    this.#repetition = repetition || 'repeat'
  }

  setTransform(transform?: DOMMatrix2DInit): void {
    this.#matrix = matrixOf(transform)
  }

  [REALISE](pen: Pen) {
    const pattern = pen.createPattern(this[TILE].raster(), this.#repetition as 'repeat')!
    pattern.setTransform(initOf(this.#matrix))
    return pattern
  }
}

export type Paint = string | CanvasGradient | CanvasPattern

/** Cheap, since a HUD sets colours on every frame: what is inside a colour function is left to the rasteriser. */
export function isColour(text: string): boolean {
  if (text.startsWith('#')) return /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text)
  return text.includes('(') ? !/NaN|undefined/.test(text) : colord(text).isValid()
}

const NUMBER = String.raw`(?:[+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?(?:%|deg|g?rad|turn)?|none)`
const CHANNELS = new RegExp(String.raw`^\s*${NUMBER}(?:\s*[\s,/]\s*${NUMBER}){2,3}\s*\)?$`)
const KEYWORD = /^(currentcolor|canvas(text)?|(button|field|link|gray|highlight|mark)\w*)$/

/** For where a bad colour throws. It errs on the side of the game with the newer functions. */
export function isStrictColour(given: string): boolean {
  const text = given.trim().toLowerCase()
  const [, name, inside] = /^([a-z-]+)\((.*)$/s.exec(text) ?? []
  if (!name) return KEYWORD.test(text) || (!text.includes('(') && isColour(text))
  if (/^(rgb|hsl)a?$/.test(name) && !/\(|from/.test(inside)) return CHANNELS.test(inside)
  return name !== 'var' && !/undefined/.test(inside)
}

/** A colour as a context gives it back: games use that to parse colours. */
export function serialise(paint: unknown): unknown {
  const colour = typeof paint === 'string' ? colord(paint) : undefined
  if (!colour?.isValid()) return paint
  return colour.alpha() === 1 ? colour.toHex() : colour.toRgbString()
}

export const isOpaque = (paint: Paint): boolean =>
  typeof paint === 'string' && /^#\w{6}$/.test(serialise(paint) as string)
