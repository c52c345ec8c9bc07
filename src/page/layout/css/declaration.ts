import propertyList from 'happy-dom/lib/css/declaration/CSSPropertyList.js'
import { isCustom, normalize, unprefixed } from './properties.ts'
import { contract, expand, longhandsOf } from './shorthands.ts'
import { parseBlock, type Declaration } from './syntax.ts'

/** Where a block of declarations keeps its text: in a `style` attribute, or in a rule. */
export interface Source {
  read(): string
  write(text: string): void
  readonly quirks?: boolean
}

const MOST_INDEXED = 256

function keyOf(property: unknown): string {
  const name = String(property)
  return isCustom(name) ? name : unprefixed(name.toLowerCase())
}
export const isProperty = (name: string) => isCustom(name) || unprefixed(name) in propertyList.kebabCase
export const dashed = (name: string) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)

/** The declarations of a block that a browser would keep. */
export function validDeclarations(text: string, quirks?: boolean): Declaration[] {
  return parseBlock(text).declarations.flatMap(({ name, value, important }) => {
    const normal = normalize(unprefixed(name), value, quirks)
    return normal === undefined ? [] : [{ name: unprefixed(name), value: normal, important }]
  })
}

/** Stands in for happy-dom's, which drops values that it does not know, such as `100dvh`, and is slow to write to. */
export class CSSStyleDeclaration {
  readonly #source: Source
  #text = ''
  #entries = new Map<string, Declaration>()

  constructor(source: Source) {
    this.#source = source
  }

  static entriesOf(block: CSSStyleDeclaration): Iterable<Declaration> {
    return block.#current().values()
  }

  get cssText(): string {
    let text = ''
    for (const { name, value, important } of this.#current().values()) {
      text += `${text && ' '}${name}: ${value}${important ? ' !important' : ''};`
    }
    return text
  }

  set cssText(text: string | null) {
    this.#current()
    this.#parse(String(text ?? ''))
    this.#save()
  }

  get length(): number {
    return [...this].length
  }

  item(index: number): string {
    return [...this][index] ?? ''
  }

  *[Symbol.iterator](): Iterator<string> {
    for (const name of this.#current().keys()) yield* longhandsOf(name) ?? [name]
  }

  getPropertyValue(property: string): string {
    const name = keyOf(property)
    const written = this.#current().get(name)
    if (written) return written.value
    if (longhandsOf(name)) return contract(name, (longhand) => this.getPropertyValue(longhand))
    const owner = this.#shorthandFor(name)
    return owner ? new Map(expand(owner.name, owner.value)).get(name)! : ''
  }

  getPropertyPriority(property: string): string {
    return this.#current().get(keyOf(property))?.important ? 'important' : ''
  }

  setProperty(property: string, given: unknown, priority?: string | null): void {
    const name = keyOf(property)
    const text = given === null ? '' : String(given as string).trim()
    if (text === '') return void this.removeProperty(name)
    const important = priority === 'important'
    const before = this.#current().get(name)
    if (before?.value === text && before.important === important && !longhandsOf(name)) return
    const value = /[;!]/.test(text) && !/["'(]/.test(text) ? undefined : normalize(name, text, this.#source.quirks)
    if (value === undefined) return
    this.#put({ name, value, important })
    this.#save()
  }

  removeProperty(property: string): string {
    const name = keyOf(property)
    const before = this.getPropertyValue(name)
    const owner = this.#shorthandFor(name)
    if (owner) {
      this.#entries.delete(owner.name)
      for (const [longhand, value] of expand(owner.name, owner.value)) {
        if (!this.#entries.has(longhand)) this.#entries.set(longhand, { ...owner, name: longhand, value })
      }
    }
    for (const each of [name, ...(longhandsOf(name) ?? [])]) this.#entries.delete(each)
    this.#save()
    return before
  }

  #current() {
    const text = this.#source.read()
    if (text !== this.#text) this.#parse((this.#text = text))
    return this.#entries
  }

  #parse(text: string) {
    this.#entries = new Map()
    for (const declaration of validDeclarations(text, this.#source.quirks)) {
      if (declaration.important || !this.#entries.get(declaration.name)?.important) this.#put(declaration)
    }
  }

  /** Shorthands are kept as written, so each must come after all that it overrides. */
  #put(declaration: Declaration) {
    const longhands = longhandsOf(declaration.name)
    if (longhands) for (const name of [declaration.name, ...longhands]) this.#entries.delete(name)
    this.#entries.set(declaration.name, declaration)
  }

  #shorthandFor(longhand: string) {
    return [...this.#entries.values()].findLast(({ name }) => longhandsOf(name)?.includes(longhand))
  }

  #save() {
    const before = this.#text
    this.#text = this.cssText
    if (this.#text !== before) this.#source.write(this.#text)
  }
}

function defineAccessor(key: string, name: string) {
  Object.defineProperty(CSSStyleDeclaration.prototype, key, {
    configurable: true,
    get(this: CSSStyleDeclaration) {
      return this.getPropertyValue(name)
    },
    set(this: CSSStyleDeclaration, value: unknown) {
      if (value !== undefined) this.setProperty(name, value)
    },
  })
}

for (const [name, camel] of Object.entries<string>(propertyList.kebabCase)) {
  const keys = [name, camel]
  const capital = camel[0].toUpperCase() + camel.slice(1)
  if (unprefixed(`-webkit-${name}`) === name) keys.push(`webkit${capital}`, `Webkit${capital}`)
  for (const key of keys) defineAccessor(key, name)
}
defineAccessor('cssFloat', 'float')

// `style[0]` is the name of the first property. A proxy would slow every other use of a style.
for (let index = 0; index < MOST_INDEXED; index++) {
  Object.defineProperty(CSSStyleDeclaration.prototype, index, {
    get(this: CSSStyleDeclaration) {
      return this.item(index) || undefined
    },
  })
}
