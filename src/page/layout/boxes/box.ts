import type { Box } from '../../options.ts'
import { isQuirky } from '../style/rules.ts'
import type { Style } from '../style/style.ts'
import type { Float } from './floats.ts'
import { clamp, edgesOf, NO_EDGES, preferredHeight, type Edges } from './sizes.ts'

/** The content box that percentages refer to. Its height is undefined when that depends on its content. */
export interface Space {
  width: number
  height: number | undefined
}

/** The narrowest that content can be made, and its width with no wrapping. */
export interface Widths {
  min: number
  max: number
}

/** A way to lay out what a box holds: block, flex, grid, table, or none for a replaced element. */
export interface Format {
  /** `height` is that of the content box, if it is known: a picture's width may follow from it. */
  widths(box: LayoutBox, height: number | undefined): Widths
  /** Places the items, sets the baselines, and returns the content's height. `height` is the one to align within. */
  lay(box: LayoutBox, space: Space, height: number | undefined): number
  /** The size of a replaced element's content, and its ratio if it keeps one. */
  natural?(box: LayoutBox): { width?: number; height?: number; ratio?: number }
}

export type Item = LayoutBox | string

/** What a box's styles and children make of it. */
export interface Shape {
  format: Format
  items: Item[]
  /** `inline` flows as text does, and `atom` sits in a line as one piece. */
  level: 'block' | 'inline' | 'atom'
}

const MOST_MEASURES = 8

/** A CSS box. Its layout is kept until something inside it changes. */
export class LayoutBox {
  /** The border box, from that of `frame`, or of its containing block if it is out of flow. */
  x = 0
  y = 0
  width = 0
  height = 0
  margin: Edges = NO_EDGES
  border: Edges = NO_EDGES
  padding: Edges = NO_EDGES
  /** Its vertical margins, once those of its children have collapsed into them. */
  outer = { top: 0, bottom: 0, collapsesThrough: false }
  /** From its top edge. */
  baselines: { first: number | undefined; last: number } | undefined
  /** The size of its text and its items in flow. */
  extent = { width: 0, height: 0 }
  /** What it was last laid out in. */
  space: Space | undefined
  /** The lines of its own text, which may stick out of it. */
  lines: Box[] = []
  /** The floats that it does not contain. */
  floats: Float[] = []
  /** An inline box's part of each line. */
  fragments: Box[] = []
  /** Where an out-of-flow box would have been, and how far along that area it is aligned. */
  resting = { x: 0, y: 0, width: 0, height: 0, alongX: 0, alongY: 0 }
  readonly style: Style
  readonly parent: LayoutBox | undefined
  readonly isOutOfFlow: boolean
  readonly #shapeOf: (box: LayoutBox) => Shape
  readonly #measures = new Map<string, Pick<LayoutBox, 'height' | 'baselines'>>()
  #shape: Shape | undefined
  #widths: (Widths & { inner: number | undefined }) | undefined
  #laidFor: { forced: unknown; isDefinite: boolean } | undefined

  constructor(style: Style, parent: LayoutBox | undefined, isOutOfFlow: boolean, shapeOf: (box: LayoutBox) => Shape) {
    this.style = style
    this.parent = parent
    this.isOutOfFlow = isOutOfFlow
    this.#shapeOf = shapeOf
  }

  get shape(): Shape {
    return (this.#shape ??= this.#shapeOf(this))
  }

  /** The box that laid it out: the nearest above it that is not inline. */
  get frame(): LayoutBox | undefined {
    return this.parent?.shape.level === 'inline' ? this.parent.frame : this.parent
  }

  /** Of its content box, given the height of its border box if that is known. */
  widthsAt(height: number | undefined): Widths {
    const inner = height === undefined ? undefined : Math.max(0, height - this.inset('height'))
    if (!this.#widths || this.#widths.inner !== inner)
      this.#widths = { inner, ...this.shape.format.widths(this, inner) }
    return this.#widths
  }

  /** Border and padding, on one side or on both of an axis. */
  inset(side: keyof Edges): number {
    return this.border[side] + this.padding[side]
  }

  /** Resolves margins, borders and padding, which all refer to the containing block's width. */
  resolveEdges(width: number): this {
    ;({ margin: this.margin, border: this.border, padding: this.padding } = edgesOf(this.style, width))
    return this
  }

  /** A change inside an out-of-flow box moves nothing outside it. */
  invalidate(): void {
    this.#shape = this.#widths = this.#laidFor = undefined

    if (this.#measures.size > 0) this.#measures.clear()
    if (!this.isOutOfFlow) this.parent?.invalidate()
  }

  /** Lays out its content. `forced` is a height that its container has settled, which percentages may refer to. */
  lay(space: Space, width: number, forced?: number | 'content', isDefinite = true): void {
    const last = this.#laidFor
    const hasSameRoom = width === this.width && space.width === this.space?.width && space.height === this.space.height
    if (hasSameRoom && last && last.forced === forced && last.isDefinite === isDefinite) return
    this.resolveEdges(space.width)
    const { format } = this.shape
    const edges = this.inset('height')
    const inner = Math.max(0, width - this.inset('width'))
    let height = forced === 'content' ? undefined : (forced ?? preferredHeight(this, space, width))
    const known = height === undefined ? undefined : Math.max(0, height - edges)
    this.space = space
    this.width = width
    this.baselines = undefined
    this.outer = { top: this.margin.top, bottom: this.margin.bottom, collapsesThrough: false }
    this.extent = { width: inner, height: 0 }
    const content = { width: inner, height: isDefinite && known !== undefined ? known : quirkyHeight(this, space) }
    this.extent.height = format.lay(this, content, known)
    if (height === undefined) {
      const natural = this.extent.height + edges
      height = clamp(this, 'height', Math.max(natural, quirkyFill(this, space)), space)
      if (height !== natural) this.extent.height = format.lay(this, content, height - edges)
    }
    this.height = height
    this.#laidFor = { forced, isDefinite }
  }

  /** Its height at a width. Flex and grid ask before they stretch it, which would cost 2^depth if it were not kept. */
  measure(space: Space, width: number, byContent = false): Pick<LayoutBox, 'height' | 'baselines'> {
    const key = `${space.width} ${space.height} ${width} ${byContent}`
    if (!this.#measures.has(key)) {
      this.lay(space, width, byContent && this.style.get('height') !== 'auto' ? 'content' : undefined)
      if (this.#measures.size >= MOST_MEASURES) this.#measures.clear()
      this.#measures.set(key, { height: this.height, baselines: this.baselines })
    }
    return this.#measures.get(key)!
  }
}

/** With no doctype, percentages of height pass through plain blocks that have none. */
function quirkyHeight({ style, isOutOfFlow, margin }: LayoutBox, { height }: Space) {
  if (height === undefined || isOutOfFlow || !isQuirky(style.element.ownerDocument)) return undefined
  if (style.get('display') !== 'block') return undefined
  return /^(html|body)$/.test(style.tag) ? height - margin.height : height
}

/** With no doctype, the root and the body fill the viewport. */
function quirkyFill(box: LayoutBox, space: Space) {
  return (/^(html|body)$/.test(box.style.tag) && quirkyHeight(box, space)) || 0
}
