import { matchesMedia, supports, type Device } from './conditions.ts'
import { validDeclarations } from './declaration.ts'
import type { States } from './pseudo-classes.ts'
import { classesOf, compileSelectors, type Reaches, type Selector } from './selectors.ts'
import type { Rule } from './sheets.ts'
import { parseBlock, split, type Declaration } from './syntax.ts'

/** A selector, with what it sets and its place in the cascade. */
export interface Match extends Selector {
  declarations(): Declaration[]
  /** Each layer's position among its siblings, from the outermost in. */
  layer: number[]
  order: number
}

interface Within {
  selectors?: string
  layer: string
}

const UNLAYERED = Number.MAX_SAFE_INTEGER

/** The rules of some style sheets that apply in this viewport, indexed for matching. */
export class RuleSet {
  readonly keyframes = new Map<string, Rule>()
  /** What `@property` says of custom properties. */
  readonly registered = new Map<string, { initial: string | undefined; inherits: boolean }>()

  hasContainerQueries = false
  readonly #byKey = new Map<string, Match[]>()
  readonly #layers = new Map<string, number[]>([['', []]])
  readonly #context: { device: Device; quirks: boolean; reaches: Reaches }
  #count = 0

  constructor(context: { device: Device; quirks: boolean; reaches: Reaches }) {
    this.#context = context
  }

  add(rules: Rule[], within: Within = { layer: '' }): this {
    for (const rule of rules) {
      const { keyword, conditionText: condition } = rule
      if (keyword === '') this.#addBody(rule, { ...within, selectors: nest(rule.prelude, within.selectors) })
      else if (keyword === 'keyframes') this.keyframes.set(rule.name, rule)
      else if (keyword === 'layer') this.#addLayer(rule, within)
      else if (keyword === 'property') {
        const fields = new Map(parseBlock(rule.body ?? '').declarations.map(({ name, value }) => [name, value]))
        this.registered.set(condition, {
          initial: fields.get('initial-value'),
          inherits: fields.get('inherits') !== 'false',
        })
      } else if (this.#applies(keyword, condition)) this.#addBody(rule, within)
    }
    return this
  }

  /** From the weakest to the strongest. */
  match(element: Element, states: States): Match[] {
    const classes = classesOf(element.getAttribute('class')).map((name) => `.${name}`)
    const matches: Match[] = []
    for (const key of ['*', element.localName, `#${element.getAttribute('id')}`, ...classes]) {
      for (const match of this.#byKey.get(key) ?? []) if (match.test(element, states)) matches.push(match)
    }
    return matches.sort((a, b) => compareLayers(a, b) || a.specificity - b.specificity || a.order - b.order)
  }

  #applies(keyword: string, condition: string) {
    const { device } = this.#context
    if (keyword === 'media') return matchesMedia(condition, device)
    if (keyword !== 'container') return keyword === 'supports' && supports(condition)
    this.hasContainerQueries = true
    return matchesMedia(condition.replace(/^(?!not\b)[\w-]+\s+/, ''), device)
  }

  #addLayer(rule: Rule, within: Within) {
    for (const path of split(rule.conditionText || `anonymous-${this.#layers.size}`, ',')) {
      let layer = within.layer
      for (const name of path.split('.')) {
        const outer = this.#layers.get(layer)!
        layer += `.${name}`
        if (!this.#layers.has(layer)) this.#layers.set(layer, [...outer, this.#layers.size])
      }
      this.#addBody(rule, { ...within, layer })
    }
  }

  #addBody(rule: Rule, within: Within) {
    const { body } = rule
    if (within.selectors && body) {
      let parsed: Declaration[] | undefined
      const declarations = () => (parsed ??= validDeclarations(body, this.#context.quirks))
      const layer = this.#layers.get(within.layer)!
      for (const selector of compileSelectors(within.selectors, this.#context.reaches)) {
        if (!this.#byKey.has(selector.key)) this.#byKey.set(selector.key, [])
        this.#byKey.get(selector.key)!.push({ ...selector, declarations, layer, order: this.#count++ })
      }
    }
    this.add(rule.cssRules, within)
  }
}

export function compareLayers({ layer: a }: Match, { layer: b }: Match): number {
  for (let depth = 0; a !== b && depth < Math.max(a.length, b.length); depth++) {
    if (a[depth] !== b[depth]) return (a[depth] ?? UNLAYERED) - (b[depth] ?? UNLAYERED)
  }
  return 0
}

function nest(selectors: string, outer: string | undefined) {
  if (!outer) return selectors
  const parent = `:is(${outer})`
  const nested = split(selectors, ',').map((one) => one.replace(/(?<!\\)&/g, () => parent))
  return nested.map((one) => (one.includes(parent) ? one : `${parent} ${one}`)).join(', ')
}
