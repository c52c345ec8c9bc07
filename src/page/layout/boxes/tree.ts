import type { Box } from '../../options.ts'
import { resolve } from '../css/lengths.ts'
import { affectsLayout } from '../css/properties.ts'
import { GIVEN } from '../style/given.ts'
import type { Style } from '../style/style.ts'
import type { StyleTree } from '../style/tree.ts'
import { layAbsolute } from './absolute.ts'
import { offsetWithin } from './alignment.ts'
import type { LayoutBox } from './box.ts'
import { boxFor, isInsideSvg } from './shape.ts'
import { widthIn } from './sizes.ts'

const REMAKES_BOXES = new Set(['display', 'position', 'float', 'content', GIVEN])
const EFFECTS = ['transform', 'translate', 'rotate', 'scale', 'perspective', 'filter', 'backdrop-filter']

function holdsFixed({ own, animated }: Style): boolean {
  return (
    EFFECTS.some((name) => !/^(none|initial)$/.test(animated?.get(name) ?? own.get(name) ?? 'none')) ||
    own.get('transform-style') === 'preserve-3d' ||
    /transform|layout|paint|strict|content\b/.test(`${own.get('will-change')} ${own.get('contain')}`)
  )
}

/**
 * Lays boxes out when they are asked for. Each out-of-flow box is laid out on its own, so that reading a canvas's
 * size never pays for the HUD above it.
 */
export class BoxTree {
  /** Counts changes that may have moved something on the screen. */
  version = 0
  readonly viewport: Box
  readonly #styles: StyleTree
  /** Counts only those that may have changed a layout, as a transform cannot. */
  #layouts = 0
  readonly #laidAt = new WeakMap<LayoutBox, number>()

  constructor(styles: StyleTree, size: { width: number; height: number }) {
    this.#styles = styles
    this.viewport = { x: 0, y: 0, ...size }
    styles.listeners.push({
      restyled: (style, names) => {
        this.version++
        const held = style.holdsFixed
        style.holdsFixed = holdsFixed(style)
        if (style.holdsFixed !== held || names.some((name) => name === GIVEN || affectsLayout(name))) this.#layouts++
        if (names.some((name) => REMAKES_BOXES.has(name))) {
          discard(style)
          invalidateAround(style.parent)
        } else if (names.some(affectsLayout)) invalidateAround(style)
      },
      refilled: (style) => {
        this.version++
        this.#layouts++
        invalidateAround(style)
      },
    })
  }

  /** Lays everything out anew, for a window of another size. */
  resize(size: { width: number; height: number }): void {
    Object.assign(this.viewport, size)
    this.version++
    this.#layouts++
    if (this.#styles.root) discard(this.#styles.root)
  }

  get root(): LayoutBox | undefined {
    return this.#styles.root && boxFor(this.#styles.root)
  }

  /** An element's box, laid out. Styles must have been flushed. */
  of(element: Element): LayoutBox | undefined {
    const style = this.#styles.rendered(element)
    const box = style && boxFor(style)
    if (box) return this.laid(box)
    // What is drawn inside an <svg> is not laid out, and the nearest that is known of it is the box of the whole.
    return style?.parent && isInsideSvg(style) ? this.of(style.parent.element) : undefined
  }

  laid(box: LayoutBox): LayoutBox {
    let island = box
    while (!island.isOutOfFlow && island.parent) island = island.parent
    if (this.#laidAt.get(island) === this.#layouts) return box
    this.#laidAt.set(island, this.#layouts)
    if (island.isOutOfFlow) this.#layOutOfFlow(island)
    else {
      island.lay(this.viewport, widthIn(island, this.viewport, true))
      island.x = offsetWithin(island, 'width', this.viewport.width, 0)
      island.y = island.margin.top
    }
    return box
  }

  /** The box that its `x` and `y` are measured from, and that scrolls and clips it. Undefined for the viewport. */
  holderOf(box: LayoutBox): LayoutBox | undefined {
    if (!box.isOutOfFlow) return box.frame
    if (this.#styles.states.topLayer.includes(box.style.element) && !box.style.pseudo) return undefined
    const isFixed = box.style.get('position') === 'fixed'
    let holder = box.parent
    while (holder && (isFixed || holder.style.get('position') === 'static') && !holder.style.holdsFixed) {
      holder = holder.parent
    }
    return holder
  }

  /** Where a box is on the page, without scrolling or transforms. */
  offsetOf(box: LayoutBox | undefined): { x: number; y: number } {
    if (!box) return { x: 0, y: 0 }
    const { x, y } = this.offsetOf(this.holderOf(this.laid(box)))
    const shift = shiftOf(box)
    return { x: x + box.x + shift.x, y: y + box.y + shift.y }
  }

  #layOutOfFlow(box: LayoutBox) {
    const holder = this.holderOf(box)
    const area = holder ? paddingBoxOf(this.laid(holder)) : this.viewport
    const isAuto = (side: string) => box.style.get(side) === 'auto'
    if (!(isAuto('left') && isAuto('right')) && !(isAuto('top') && isAuto('bottom')))
      return layAbsolute(box, area, box.resting)
    const [from, to] = [this.offsetOf(box.frame), this.offsetOf(holder)]
    const { x, y } = box.resting
    layAbsolute(box, area, { ...box.resting, x: x + from.x - to.x, y: y + from.y - to.y })
  }
}

export function paddingBoxOf({ border, width, height }: LayoutBox): Box {
  return { x: border.left, y: border.top, width: width - border.width, height: height - border.height }
}

/** How far `position: relative` moves it. */
export function shiftOf({ style, frame, space }: LayoutBox): { x: number; y: number } {
  if (style.get('position') !== 'relative') return { x: 0, y: 0 }
  const { width, height } = space ?? { width: frame?.width, height: undefined }
  const along = (start: string, end: string, base: number | undefined) =>
    resolve(style.length(start), base) ?? 0 - (resolve(style.length(end), base) ?? 0)
  return { x: along('left', 'right', width), y: along('top', 'bottom', height) }
}

function invalidateAround(style: Style | undefined) {
  while (style && !style.box && style.get('display') === 'contents') style = style.parent
  style?.box?.invalidate()
}

function discard(style: Style) {
  style.box = undefined
  for (const child of style.children) if (typeof child !== 'string') discard(child)
}
