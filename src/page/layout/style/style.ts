import type { LayoutBox } from '../boxes/box.ts'
import { parseLength, resolve, type Length, type Units } from '../css/lengths.ts'
import { affectsLayout, INITIAL, isInherited } from '../css/properties.ts'
import type { Declared } from './cascade.ts'

const FONT_SIZES: Record<string, number> = {
  'xx-small': 9,
  'x-small': 10,
  small: 13,
  medium: 16,
  large: 18,
  'x-large': 24,
  'xx-large': 32,
  'xxx-large': 48,
}
/** Text whose only family is `monospace` starts from 13px, not 16px. */
const MONOSPACE_SCALE = 13 / 16

/** The computed style of an element, a pseudo-element or an anonymous box, and its place in the rendered tree. */
export class Style implements Units {
  /** The values that the cascade gave this element itself, with variables filled in. */
  own: ReadonlyMap<string, string> = new Map()
  /** The values that transitions and animations give it just now. */
  animated: ReadonlyMap<string, string> | undefined
  declared: Declared | undefined
  /** Its rendered children: elements, pseudo-elements and text. */
  children: (Style | string)[] = []
  before: Style | undefined
  after: Style | undefined
  box: LayoutBox | undefined
  /** Whether a transform or the like makes it the containing block even of fixed boxes inside it. */
  holdsFixed = false
  /** What is out of date, as the flags of stale.ts. */
  stale = 0
  /** Whether its values have yet to be computed for the first time. */
  isNew = true
  /** Whether it was made for one reading of an element that is not rendered, and is in no tree. */
  isTransient = false
  readonly element: Element
  readonly parent: Style | undefined
  /** '' for the element itself. */
  readonly pseudo: string
  readonly viewport: Units['viewport']
  readonly #lengths = new Map<string, Length>()
  readonly #derived = new Map<unknown, unknown>()
  #font: { size: number; isDefault: boolean } | undefined

  constructor(element: Element, parent: Style | undefined, viewport: Units['viewport'], pseudo = '') {
    this.element = element
    this.parent = parent
    this.viewport = viewport
    this.pseudo = pseudo
  }

  /** Its element's tag, or '' if it is not the element itself. */
  get tag(): string {
    return this.pseudo ? '' : this.element.localName
  }

  get(name: string): string {
    return this.animated?.get(name) ?? this.valueFrom(this.own, name)
  }

  /** The computed value, were `own` what the cascade gave. */
  valueFrom(own: ReadonlyMap<string, string>, name: string): string {
    const value = own.get(name)
    const inherits = value === undefined ? isInherited(name) : value === 'inherit'
    if (inherits && this.parent) return this.parent.get(name)
    return value === undefined || inherits || value === 'initial' ? (INITIAL.get(name) ?? '') : value
  }

  length(name: string): Length {
    let length = this.#lengths.get(name)
    if (length === undefined) this.#lengths.set(name, (length = parseLength(this.get(name), this)))
    return length
  }

  /** What `derive` makes of properties that bear on layout. It is kept until one of them changes. */
  derived<T>(derive: (style: Style) => T): T {
    if (!this.#derived.has(derive)) this.#derived.set(derive, derive(this))
    return this.#derived.get(derive) as T
  }

  /** A length or number, with 0 for a keyword. */
  pixels(name: string, base = 0): number {
    return resolve(this.length(name), base) ?? 0
  }

  get fontSize(): number {
    const { size, isDefault } = this.#sizeFont()
    return isDefault && this.get('font-family') === 'monospace' ? size * MONOSPACE_SCALE : size
  }

  get rootFontSize(): number {
    return this.parent ? this.parent.rootFontSize : this.fontSize
  }

  /** The element or ancestor on which an inherited property was set. */
  sourceOf(name: string): Style {
    const value = this.animated?.get(name) ?? this.own.get(name) ?? 'inherit'
    return value === 'inherit' && this.parent ? this.parent.sourceOf(name) : this
  }

  /** Drops what was worked out from values that have changed. */
  forget(names: string[]): void {
    for (const name of names) this.#lengths.delete(name)
    if (names.some(affectsLayout)) this.#derived.clear()
    if (!names.some((name) => name.startsWith('font-'))) return
    this.#lengths.clear()
    this.#font = undefined
  }

  #sizeFont(): { size: number; isDefault: boolean } {
    if (this.#font) return this.#font
    const outer = this.parent ? this.parent.#sizeFont() : { size: 16, isDefault: true }
    const value = this.animated?.get('font-size') ?? this.own.get('font-size') ?? 'inherit'
    const units = { fontSize: outer.size, rootFontSize: this.parent?.rootFontSize ?? 16, viewport: this.viewport }
    const byKeyword = { ...FONT_SIZES, initial: 16, smaller: outer.size / 1.2, larger: outer.size * 1.2 }[value]
    const size = byKeyword ?? resolve(parseLength(value, units), outer.size) ?? outer.size
    return (this.#font = { size, isDefault: outer.isDefault && !/px|pt|rem|v[whm]/.test(value) })
  }
}
