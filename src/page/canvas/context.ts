import { notModelled } from '../not-modelled.ts'
import type { Tab } from '../tab.ts'
import { ContextState, FORGET, outlineIn, STATE, WINDOW } from './context-state.ts'
import { edgesOf, type Edges } from './matrix.ts'
import { CanvasGradient, CanvasPattern, isOpaque, TILE } from './paints.ts'
import { trace } from './path.ts'
import { forTheGame, pictureOfPixels, pictureOfSource, type Picture, type Pixels } from './picture.ts'
import { newPen, type Pen } from './skia.ts'
import { assume, FIRST_STATE, skiaFontOf } from './state.ts'
import { Surface } from './surface.ts'
import { measure } from './text.ts'

export const SURFACE = Symbol('surface')

const UNKNOWN =
  'getImageData, of a canvas that holds WebGL output, video or a graph that has long scrolled unread: ' +
  "those pixels are not modelled. With `readPixels: 'blank'` in the definition, they read as zeros."

const call = (pen: Pen, name: string, args: unknown[]) => Reflect.get(pen, name).apply(pen, args)
const areFinite = (numbers: number[]) => numbers.every(Number.isFinite)

/** Skia may give an SVG another size than a browser does, so a source rectangle is scaled to match. */
function inRaster(picture: Picture, place: number[]): number[] {
  const scales = [picture.raster().width / picture.width, picture.raster().height / picture.height]
  return place.length === 8 ? place.map((value, i) => (i < 4 ? value * scales[i % 2] : value)) : place
}

/** A 2D context, which records what it is told to draw. */
export class Context2D extends ContextState {
  readonly canvas: { width: number; height: number };
  [SURFACE]!: Surface
  readonly #tab: Tab
  readonly #alpha: boolean

  constructor(tab: Tab, canvas: Context2D['canvas'], attributes?: { alpha?: boolean }) {
    super(tab.window)
    this.#tab = tab
    this.canvas = canvas
    this.#alpha = attributes?.alpha ?? true
    this.#wipe()
  }

  getContextAttributes() {
    return { alpha: this.#alpha, colorSpace: 'srgb', desynchronized: false, willReadFrequently: false }
  }
  isContextLost = () => false
  reset(): void {
    this.#wipe()
  }

  clearRect(...args: number[]): void {
    const box = args.map(Number)
    if (!areFinite(box)) return
    const { matrix, clips } = this[STATE]
    const edges = edgesOf(matrix, box)
    if (edges && clips.length === 0 && this[SURFACE].cover(edges) && this.#alpha) return
    const name = this.#alpha ? 'clearRect' : 'fillRect'
    this[SURFACE].add({ state: { ...FIRST_STATE, matrix, clips }, draw: (pen) => call(pen, name, box), edges })
  }
  fillRect(...args: number[]): void {
    const box = args.map(Number)
    if (!areFinite(box)) return
    const state = this[STATE]
    const edges = this.#isPlain() ? edgesOf(state.matrix, box) : undefined
    const isWhole = edges && edges[2] - edges[0] >= this[SURFACE].width && edges[3] - edges[1] >= this[SURFACE].height
    if (isWhole && state.clips.length === 0 && state.globalAlpha === 1 && isOpaque(state.fillStyle)) {
      this[SURFACE].cover(edges)
    }
    this.#paint('fillStyle', (pen) => call(pen, 'fillRect', box), edges)
  }
  strokeRect(...args: number[]): void {
    const box = args.map(Number)
    if (areFinite(box)) this.#paint('strokeStyle', (pen) => call(pen, 'strokeRect', box))
  }
  fill(...args: unknown[]): void {
    const [outline, rule = 'nonzero'] = outlineIn(this, args)
    const { matrix } = this[STATE]
    this.#paint('fillStyle', (pen) => call(pen, 'fill', [...trace(pen, outline, matrix), rule]))
  }
  stroke(...args: unknown[]): void {
    const [outline] = outlineIn(this, args)
    const { matrix } = this[STATE]
    this.#paint('strokeStyle', (pen) => call(pen, 'stroke', trace(pen, outline, matrix)))
  }
  isPointInPath(...args: unknown[]): boolean {
    return this.#hits('isPointInPath', args)
  }
  isPointInStroke(...args: unknown[]): boolean {
    return this.#hits('isPointInStroke', args)
  }

  fillText(text: unknown, ...place: number[]): void {
    this.#write('fill', String(text), place)
  }
  strokeText(text: unknown, ...place: number[]): void {
    this.#write('stroke', String(text), place)
  }
  measureText(text: unknown) {
    return measure(String(text), this[STATE])
  }

  createLinearGradient(...args: number[]) {
    return new CanvasGradient('createLinearGradient', args)
  }
  createRadialGradient(...args: number[]) {
    return new CanvasGradient('createRadialGradient', args)
  }
  createConicGradient(...args: number[]) {
    return new CanvasGradient('createConicGradient', args)
  }
  createPattern(source: unknown, repetition: string | null) {
    const tile = pictureOfSource('createPattern', source)
    return tile ? new CanvasPattern(tile, repetition) : null
  }

  drawImage(source: unknown, ...args: number[]): void {
    const picture = pictureOfSource('drawImage', source)
    if (!picture || picture.width * picture.height === 0) return
    const place = [...args.map(Number), ...(args.length === 2 ? [picture.width, picture.height] : [])]
    if (!areFinite(place)) return
    const state = this[STATE]
    if (source === this.canvas) {
      return this[SURFACE].scroll({ state, draw: (pen) => call(pen, 'drawImage', [pen.canvas, ...place]) })
    }
    const edges = this.#isPlain() ? edgesOf(state.matrix, place.slice(-4)) : undefined
    this[SURFACE].add(
      { state, draw: (pen) => call(pen, 'drawImage', [picture.raster(), ...inRaster(picture, place)]), edges },
      picture,
    )
  }
  createImageData(first: Pixels | number, height = 0): ImageData {
    const size = typeof first === 'object' ? [first.width, first.height] : [first, height]
    return new this[WINDOW].ImageData(Math.abs(size[0]), Math.abs(size[1]))
  }
  getImageData(x: number, y: number, width: number, height: number): ImageData {
    const image = this.createImageData(width, height)
    const { faults, options } = this.#tab
    if (this[SURFACE].isUnknown && options.readPixels !== 'blank') throw notModelled(faults, new Error(UNKNOWN))
    const [left, top] = [x + Math.min(width, 0), y + Math.min(height, 0)].map((edge) => edge | 0)
    image.data.set(forTheGame(faults, () => this[SURFACE].read(left, top, image.width, image.height)))
    return image
  }
  putImageData(image: Pixels, x: number, y: number, ...dirty: number[]): void {
    const picture = pictureOfPixels(image)
    const part = dirty.length > 0 ? dirty : [0, 0, image.width, image.height]
    const [left, top, right, bottom] = edgesOf(FIRST_STATE.matrix, part)!
    const from = [Math.max(left, 0), Math.max(top, 0)]
    const size = [Math.min(right, image.width) - from[0], Math.min(bottom, image.height) - from[1]]
    if (size[0] <= 0 || size[1] <= 0) return
    const box = [(x | 0) + from[0], (y | 0) + from[1], ...size]
    const edges = edgesOf(FIRST_STATE.matrix, box)!
    this[SURFACE].cover(edges)
    const draw = (pen: Pen) => {
      call(pen, 'clearRect', box)
      call(pen, 'drawImage', [picture.raster(), ...from, ...size, ...box])
    }
    this[SURFACE].add({ state: FIRST_STATE, draw, edges })
  }

  #wipe() {
    this[FORGET]()
    const { width, height } = this.canvas
    this[SURFACE] = new Surface(width, height)
    if (!this.#alpha) this.clearRect(0, 0, width, height)
  }

  /** Whether a shape changes no pixel outside itself. */
  #isPlain(): boolean {
    const { globalCompositeOperation, filter, shadowColor } = this[STATE]
    return globalCompositeOperation === 'source-over' && filter === 'none' && shadowColor === FIRST_STATE.shadowColor
  }

  #paint(style: 'fillStyle' | 'strokeStyle', draw: (pen: Pen) => void, edges?: Edges) {
    const state = this[STATE]
    const paint = state[style]
    const uses: Picture | undefined = paint instanceof CanvasPattern ? paint[TILE] : undefined
    this[SURFACE].add({ state, draw, edges }, uses)
  }

  #write(how: 'fill' | 'stroke', text: string, args: number[]) {
    const state = this[STATE]
    const place = (args[2] === undefined ? args.slice(0, 2) : args).map(Number)
    if (!areFinite(place)) return
    this.#paint(`${how}Style`, (pen) => {
      pen.font = skiaFontOf(state)
      call(pen, `${how}Text`, [text, ...place])
    })
  }

  #hits(name: string, args: unknown[]): boolean {
    const [outline, ...rest] = outlineIn(this, args)
    const pen = newPen(1, 1)
    assume(pen, this[STATE])
    return call(pen, name, [...trace(pen, outline, this[STATE].matrix), ...rest])
  }
}
