import type { Tab } from '../../tab.ts'
import type { LayoutBox } from '../boxes/box.ts'
import { boxFor } from '../boxes/shape.ts'
import { edgesOf } from '../boxes/sizes.ts'
import { lineHeightOf } from '../boxes/text.ts'
import { paddingBoxOf } from '../boxes/tree.ts'
import { CSSStyleDeclaration } from '../css/declaration.ts'
import { numberOf } from '../css/lengths.ts'
import { INITIAL, isCustom, unprefixed } from '../css/properties.ts'
import { contract, longhandsOf } from '../css/shorthands.ts'
import { split } from '../css/syntax.ts'
import type { Engine } from '../engine.ts'
import { IDENTITY, transformList } from '../paint/transforms.ts'
import type { Style } from '../style/style.ts'

type Side = 'top' | 'right' | 'bottom' | 'left'

const PLANAR = [0, 1, 4, 5, 12, 13]
const WEIGHTS: Record<string, string> = { normal: '400', bold: '700', bolder: '700', lighter: '100' }

/** CSSOM writes six significant digits. */
const digits = (value: number) => String(Math.abs(value) < 1e-9 ? 0 : Number(value.toPrecision(6)))
const px = (value: number) => `${digits(value)}px`

/** `getComputedStyle`, with sizes, offsets and transforms resolved by layout. */
export function installComputedStyle({ realm, window, dom }: Tab, { styles, boxes, flush }: Engine): void {
  function laidOut(style: Style) {
    const box = style.isTransient ? undefined : boxFor(style)
    return box && boxes.laid(box)
  }

  function insetOf(box: LayoutBox, side: Side) {
    const holder = boxes.holderOf(box)
    const area = holder ? paddingBoxOf(holder) : boxes.viewport
    const [x, y] = [box.x - area.x, box.y - area.y]
    const insets = { left: x, top: y, right: area.width - x - box.width, bottom: area.height - y - box.height }
    return insets[side] - box.margin[side]
  }

  function fromLayout(style: Style, name: string): string | undefined {
    const [, edge, side] = /^(?:(margin|padding|border)-)?(top|right|bottom|left)(?:-width)?$/.exec(name) ?? []
    if (edge === 'border') return name.endsWith('width') ? px(edgesOf(style, 0).border[side as Side]) : undefined
    const isSize = name === 'width' || name === 'height'
    const needsBox = side
      ? typeof style.length(name) !== 'number'
      : isSize || (name === 'transform' && style.get(name) !== 'none')
    const box = needsBox ? laidOut(style) : undefined
    if (!box) return undefined
    if (edge) return px(box[edge as 'margin' | 'padding'][side as Side])
    if (side) return box.isOutOfFlow ? px(insetOf(box, side as Side)) : undefined
    if (!isSize) {
      const matrix = transformList(style, box)
      const isPlanar = matrix.every((value, at) => PLANAR.includes(at) || Math.abs(value - IDENTITY[at]) < 1e-9)
      const values = (isPlanar ? PLANAR.map((at) => matrix[at]) : matrix).map(digits).join(', ')
      return `${isPlanar ? 'matrix' : 'matrix3d'}(${values})`
    }
    if (box.shape.level === 'inline') return 'auto'
    return px(box[name] - (style.get('box-sizing') === 'border-box' ? 0 : box.inset(name)))
  }

  function resolved(style: Style, name: string): string {
    if (longhandsOf(name)) return contract(name, (longhand) => resolved(style, longhand))
    const value = style.get(name)
    if (isCustom(name)) return value
    if (name === 'font-size') return px(style.fontSize)
    if (name === 'font-weight') return WEIGHTS[value] ?? value
    if (name === 'line-height') return value === 'normal' ? value : px(lineHeightOf(style) ?? 0)
    if (name === 'content') return value.replace(/'([^'"]*)'/g, '"$1"')
    if (name === 'display') return displayOf(style)
    if (/-(duration|delay)$/.test(name)) {
      return split(value, ',')
        .map((time) => `${digits((numberOf(time) ?? 0) / 1000)}s`)
        .join(', ')
    }
    const used = fromLayout(style, name)
    if (used) return used
    const length = style.length(name)
    return typeof length === 'number' && /(em|px|v[wh]|vmin|vmax|pt)\b/.test(value) ? px(length) : value
  }

  /** It is live, as in a browser. */
  class ComputedStyle extends CSSStyleDeclaration {
    readonly #element: Element
    readonly #pseudo: string

    constructor(element: Element, pseudo: string) {
      super({
        read: () => '',
        write() {
          throw new DOMException('These styles are computed, and therefore read-only.', 'NoModificationAllowedError')
        },
      })
      this.#element = element
      this.#pseudo = pseudo
    }

    override getPropertyValue(name: string) {
      if (!this.#element.isConnected) return ''
      flush()
      const own = styles.styleOf(this.#element)
      const style = this.#pseudo ? own[this.#pseudo.endsWith('after') ? 'after' : 'before'] : own
      if (!style) return name === 'content' ? 'none' : (INITIAL.get(name) ?? '')
      return resolved(style, isCustom(name) ? name : unprefixed(name.toLowerCase()))
    }

    override [Symbol.iterator]() {
      return INITIAL.keys()
    }
  }

  realm.expose({
    getComputedStyle(element: Element, pseudo?: string | null) {
      if (element?.nodeType === 1) return new ComputedStyle(element, pseudo ?? '')
      throw new TypeError("Failed to execute 'getComputedStyle' on 'Window': parameter 1 is not of type 'Element'.")
    },
  })
  // happy-dom's `innerText` asks its own window.
  Reflect.set(dom, 'getComputedStyle', Reflect.get(window, 'getComputedStyle'))
}

/** What is out of flow, floats or is a flex or grid item is a block, whatever it says. */
function displayOf(style: Style) {
  const display = style.get('display')
  const isBlock =
    /absolute|fixed/.test(style.get('position')) ||
    style.get('float') !== 'none' ||
    /flex|grid/.test(style.parent?.get('display') ?? '')
  return isBlock ? display.replace(/^inline$/, 'block').replace(/^inline-/, '') : display
}
