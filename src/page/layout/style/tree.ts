import type { Tab } from '../../tab.ts'
import { affectsLayout, isCustom, isInherited } from '../css/properties.ts'
import type { States } from '../css/pseudo-classes.ts'
import { compute } from './cascade.ts'
import { generatedText, measuresAlike, outer, renderedChildrenOf } from './contents.ts'
import type { InlineStyles } from './inline.ts'
import { Rules } from './rules.ts'
import { BELOW, CHILDREN, INHERITED, MATCH, ORDER, RESTYLE, SHAPE, SUBTREE, VALUES, VARIABLES } from './stale.ts'
import { Style } from './style.ts'

export interface StyleListener {
  /** `before` is undefined when the element has just come to be rendered. */
  restyled?(style: Style, names: string[], before: ReadonlyMap<string, string> | undefined): void
  /** Its children or its text have changed. */
  refilled?(style: Style, elementsChanged: boolean): void
  /** It is no longer rendered. */
  dropped?(style: Style): void
}

/** The styles of what is rendered. A change only marks what it touches; `flush` brings that up to date. */
export class StyleTree {
  readonly states: States = { hovered: null, pressed: null, topLayer: [] }
  readonly listeners: StyleListener[] = []
  root: Style | undefined
  #rules: Rules | undefined
  readonly #styles = new Map<Node, Style>()
  readonly #tab: Tab
  readonly #inline: InlineStyles

  constructor(tab: Tab, inline: InlineStyles) {
    this.#tab = tab
    this.#inline = inline
    this.#rules = new Rules(tab)
  }

  get rules(): Rules {
    return (this.#rules ??= new Rules(this.#tab))
  }

  get isStale(): boolean {
    return this.root?.stale !== 0
  }

  /** Whether the next flush matches every element anew, so that nothing more needs marking. */
  get isMatchingAll(): boolean {
    return !this.root || (this.root.stale & SUBTREE) !== 0
  }

  /** Undefined for an element that is not in the document, or is inside one with `display: none`. */
  rendered(node: Node): Style | undefined {
    return this.#styles.get(outer(node))
  }

  /** The style of any element in the document, rendered or not. */
  styleOf(element: Element): Style {
    const known = this.rendered(element)
    if (known) return known
    const parent = element.parentElement ?? (element.parentNode as ShadowRoot).host
    const style = new Style(element, parent && this.styleOf(parent), this.#tab.options.viewport)
    style.isTransient = true
    this.#match(style)
    style.own = this.#compute(style)
    return style
  }

  mark(node: Node | null, stale: number): void {
    const style = node && this.rendered(node)
    if (style) this.markStyle(style, stale)
  }

  markStyle(style: Style, stale: number): void {
    style.stale |= stale
    for (let above = style.parent; above && !(above.stale & BELOW); above = above.parent) above.stale |= BELOW
  }

  sheetsChanged(): void {
    this.#rules = undefined
    if (this.root) this.root.stale |= SUBTREE
  }

  /** Media queries are asked again, and any length may be in `vw`. The styles stay, so that their animations go on. */
  viewportChanged(): void {
    const forget = (style: Style) => {
      style.forget(['font-size'])
      for (const child of style.children) if (typeof child !== 'string') forget(child)
    }
    if (this.root) forget(this.root)
    this.sheetsChanged()
  }

  flush(): void {
    if (!this.isStale) return
    const element = this.#tab.document.documentElement
    if (this.root?.element !== element) {
      if (this.root) this.#drop(this.root)
      this.root = element ? this.#create(element, undefined) : undefined
    }
    if (this.root) this.#visit(this.root, 0)
  }

  /** Sets the values that animations give, which descendants inherit like any others. */
  animate(style: Style, values: ReadonlyMap<string, string> | undefined): void {
    const names = differences(style.animated, values)
    style.animated = values
    if (names.length === 0) return
    const passed = this.#announce(style, names, style.own)
    if (names.includes('display')) this.markStyle(style, CHILDREN)
    if (passed) for (const child of style.children) if (typeof child !== 'string') this.markStyle(child, passed)
  }

  #create(element: Element, parent: Style | undefined, pseudo = '') {
    const style = new Style(element, parent, this.#tab.options.viewport, pseudo)
    style.stale = MATCH | CHILDREN
    if (!pseudo) this.#styles.set(element, style)
    return style
  }

  #visit(style: Style, inherited: number) {
    let stale = style.stale | inherited
    let passed = stale & (SUBTREE | INHERITED | VARIABLES)
    if (stale & (MATCH | SUBTREE) && !style.pseudo && this.#match(style)) stale |= CHILDREN
    if (stale & RESTYLE) {
      const before = style.own
      style.own = this.#compute(style)
      const names = differences(before, style.own)
      if (stale & INHERITED && !names.includes('font-size')) names.push('font-size')
      if (names.length > 0 || style.isNew) passed |= this.#announce(style, names, style.isNew ? undefined : before)
      if (names.includes('display') || names.includes('content')) stale |= CHILDREN
      style.isNew = false
    }
    if (stale & (CHILDREN | SHAPE)) this.#refill(style, (stale & SHAPE) !== 0)
    if (stale & ORDER) passed |= MATCH
    if (passed || stale & (BELOW | CHILDREN | SHAPE)) {
      for (const child of style.children) {
        if (typeof child !== 'string' && (passed || child.stale)) this.#visit(child, passed)
      }
    }
    style.stale = 0
  }

  /** Returns what the change makes stale in the children. */
  #announce(style: Style, names: string[], before: ReadonlyMap<string, string> | undefined) {
    style.forget(names)
    for (const listener of this.listeners) listener.restyled?.(style, names, before)
    const reflows = names.some((name) => isInherited(name) && affectsLayout(name))
    return (reflows ? INHERITED : 0) | (names.some(isCustom) ? VARIABLES : 0)
  }

  /** Returns whether it has, or had, a pseudo-element. */
  #match(style: Style) {
    const { self, ...generated } = this.rules.match(style.element, this.states)
    style.declared = self
    const had = style.before ?? style.after
    for (const pseudo of ['before', 'after'] as const) {
      const child = generated[pseudo] && (style[pseudo] ?? this.#create(style.element, style, pseudo))
      if (child) Object.assign(child, { declared: generated[pseudo], stale: VALUES | CHILDREN })
      style[pseudo] = child
    }
    return Boolean(had ?? style.before ?? style.after)
  }

  #compute(style: Style) {
    const inline = style.pseudo ? [] : this.#inline.declarationsOf(style.element)
    return compute(style, inline, this.rules.of(this.#tab.document).registered)
  }

  #refill(style: Style, isReshaped: boolean) {
    const previous = style.children
    const children: (Style | string)[] = []
    if (style.get('display') !== 'none') {
      if (style.before) children.push(style.before)
      for (const node of style.pseudo ? [] : renderedChildrenOf(style.element)) {
        if (node.nodeType === 3) children.push(node.nodeValue!)
        if (node.nodeType !== 1) continue
        const known = this.#styles.get(node)
        children.push(known?.parent === style ? known : this.#create(node as Element, style))
      }
      if (style.after) children.push(style.after)
      if (style.pseudo) children.push(generatedText(style))
    }
    style.children = children
    if (!isReshaped && measuresAlike(previous, children)) return
    const old = previous.filter((child) => typeof child !== 'string')
    const current = children.filter((child) => typeof child !== 'string')
    const elementsChanged = current.length !== old.length || current.some((child, index) => child !== old[index])
    if (elementsChanged) {
      const kept = new Set(current)
      for (const child of old) if (!kept.has(child)) this.#drop(child)
    }
    for (const listener of this.listeners) listener.refilled?.(style, elementsChanged)
  }

  /** Forgets an element that has been taken out of the document, so that it starts anew if it is put back. */
  remove(node: Node): void {
    const style = this.#styles.get(node)
    if (style) this.#drop(style)
  }

  #drop(style: Style) {
    if (this.#styles.get(style.element) === style) this.#styles.delete(style.element)
    for (const listener of this.listeners) listener.dropped?.(style)
    for (const child of style.children) if (typeof child !== 'string') this.#drop(child)
    style.children = []
  }
}

function differences(before: ReadonlyMap<string, string> | undefined, after: ReadonlyMap<string, string> | undefined) {
  const names: string[] = []
  for (const [name, value] of after ?? []) if (before?.get(name) !== value) names.push(name)
  for (const name of before?.keys() ?? []) if (!after?.has(name)) names.push(name)
  return names
}
