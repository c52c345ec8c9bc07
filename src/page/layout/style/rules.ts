import type { Tab } from '../../tab.ts'
import { matchesMedia } from '../css/conditions.ts'
import { DEFAULT_SHEET } from '../css/defaults.ts'
import { PLAIN } from '../css/lengths.ts'
import type { States } from '../css/pseudo-classes.ts'
import { RuleSet } from '../css/rule-set.ts'
import { SELF, type Reaches } from '../css/selectors.ts'
import { parseRules, type Sheet } from '../css/sheets.ts'
import { givenRules } from './given.ts'
import { declare, type Declared } from './cascade.ts'

type Scope = Document | ShadowRoot

const SIZED_BY_ATTRIBUTES = /^(img|svg|video|iframe|embed|object|table|td|th)$/
const defaultReaches: Reaches = new Map([
  ['[width', SELF],
  ['[height', SELF],
])
let defaults: RuleSet | undefined

export const isQuirky = (document: Document) => !document.doctype

/** All the rules that bear on a page, as its style sheets stand. It is replaced when one of them changes. */
export class Rules {
  readonly reaches: Reaches
  readonly #tab: Tab
  readonly #sets = new Map<Scope, RuleSet>()
  readonly #defaults: RuleSet
  readonly #given: RuleSet

  constructor(tab: Tab) {
    this.#tab = tab
    defaults ??= new RuleSet({ device: PLAIN, quirks: false, reaches: defaultReaches }).add(parseRules(DEFAULT_SHEET))
    this.#defaults = defaults
    this.reaches = new Map(defaultReaches)
    this.#given = new RuleSet({ device: PLAIN, quirks: false, reaches: this.reaches }).add(
      givenRules(tab.options.layout),
    )
  }

  of(scope: Scope): RuleSet {
    let set = this.#sets.get(scope)
    if (set) return set
    const { options, document, faults } = this.#tab
    set = new RuleSet({ device: options, quirks: isQuirky(document), reaches: this.reaches })
    const linked = [...scope.querySelectorAll<HTMLStyleElement>('style, link')]
      .filter((owner) => !owner.disabled && matchesMedia(owner.getAttribute('media') ?? '', options))
      .map((owner) => owner.sheet)
    for (const sheet of [...linked, ...scope.adoptedStyleSheets] as unknown as (Sheet | null)[]) {
      if (sheet && !sheet.disabled) set.add(sheet.cssRules)
    }
    if (set.hasContainerQueries) {
      faults.remark(
        '@container is tested against the viewport: if a box is wrong, give it in the definition’s `layout`',
      )
    }
    this.#sets.set(scope, set)
    return set
  }

  /** What is declared for an element, and for its `::before` and `::after` if any rule gives them content. */
  match(element: Element, states: States): { self: Declared; before?: Declared; after?: Declared } {
    const scope = element.getRootNode() as Scope
    const authored = this.of(scope).match(element, { ...states, host: (scope as ShadowRoot).host })
    if (element.shadowRoot) {
      const inner = this.of(element.shadowRoot).match(element, { ...states, host: element })
      authored.unshift(...inner.filter(({ isForHost }) => isForHost))
    }
    const of = (pseudo: string) => authored.filter((match) => match.pseudo === pseudo)
    const generated = (pseudo: string) => {
      const matches = of(pseudo)
      const hasContent = matches.some((match) => match.declarations().some(({ name }) => name === 'content'))
      return hasContent ? declare([], [], matches) : undefined
    }
    const self = declare(
      [this.#defaults, this.#given].flatMap((set) => set.match(element, states)),
      hintsOf(element),
      of(''),
    )
    return { self, before: generated('before'), after: generated('after') }
  }
}

function hintsOf(element: Element) {
  if (!SIZED_BY_ATTRIBUTES.test(element.localName)) return []
  return ['width', 'height'].flatMap((name) => {
    const [, amount, unit] = /^\s*([\d.]+)(%|r?em|v[wh])?/.exec(element.getAttribute(name) ?? '') ?? []
    return amount ? [{ name, value: amount + (unit ?? 'px') }] : []
  })
}
