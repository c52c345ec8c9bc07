import type { Tab } from '../../tab.ts'
import { CSSStyleDeclaration } from './declaration.ts'
import { parseBlock, type RawRule } from './syntax.ts'

const TYPES: Record<string, number> = { import: 3, media: 4, 'font-face': 5, keyframes: 7, supports: 12 }

/** A rule of any kind, which keeps its text. happy-dom's parser loses layers, nesting and values it does not know. */
export class Rule implements RawRule {
  prelude: string
  body?: string
  readonly #onChange: () => void
  #style?: CSSStyleDeclaration
  #nested?: Rule[]

  constructor({ prelude, body }: RawRule, onChange: () => void) {
    this.prelude = prelude
    this.body = body
    this.#onChange = onChange
  }

  /** 'media' for `@media`, and '' for a style rule. */
  get keyword(): string {
    return /^@(?:-webkit-)?([\w-]+)/.exec(this.prelude)?.[1].toLowerCase() ?? ''
  }

  get type(): number {
    return this.keyword ? (TYPES[this.keyword] ?? 0) : 1
  }

  get selectorText(): string | undefined {
    return this.keyword ? undefined : this.prelude
  }

  get conditionText(): string {
    return this.prelude.replace(/^@[\w-]+\s*/, '')
  }

  get name(): string {
    return this.conditionText.replace(/["']/g, '')
  }

  get cssText(): string {
    return this.body === undefined ? `${this.prelude};` : `${this.prelude} { ${this.body.trim()} }`
  }

  get cssRules(): Rule[] {
    return (this.#nested ??= this.body?.match(/[{@]/) ? parseRules(this.body, this.#onChange) : [])
  }

  get style(): CSSStyleDeclaration {
    return (this.#style ??= new CSSStyleDeclaration({
      read: () => this.body ?? '',
      write: (text) => {
        this.#nested = this.cssRules
        this.body = text
        this.#onChange()
      },
    }))
  }
}

export const parseRules = (text: string, onChange = () => {}) =>
  parseBlock(text).rules.map((rule) => new Rule(rule, onChange))

export interface Sheet {
  cssRules: Rule[]
  disabled: boolean
}

/** Gives `CSSStyleSheet` our rules, and calls `onChange` when any sheet's rules change. */
export function installSheets({ window, patch }: Tab, onChange: () => void): void {
  const failure = (method: string, why: string, name: string) =>
    new DOMException(`Failed to execute '${method}' on 'CSSStyleSheet': ${why}.`, name)
  patch(window.CSSStyleSheet.prototype as unknown as Sheet, {
    replaceSync(text: string) {
      this.cssRules = parseRules(String(text), onChange)
      onChange()
    },
    insertRule(text: string, index = 0) {
      const rules = parseRules(String(text), onChange)
      if (rules.length !== 1) throw failure('insertRule', `Failed to parse the rule '${text}'`, 'SyntaxError')
      if (index < 0 || index > this.cssRules.length)
        throw failure('insertRule', `There is no index ${index}`, 'IndexSizeError')
      this.cssRules.splice(index, 0, rules[0])
      onChange()
      return index
    },
    deleteRule(index: number) {
      if (!this.cssRules[index]) throw failure('deleteRule', `There is no index ${index}`, 'IndexSizeError')
      this.cssRules.splice(index, 1)
      onChange()
    },
  })
}
