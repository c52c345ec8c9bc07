import { PropertySymbol } from 'happy-dom'
import type { PageWindow } from '../realm/realm.ts'
import type { Tab } from '../tab.ts'
import type { Guard, Guards } from './guards.ts'

const asText =
  (index: number): Guard =>
  (args) => {
    if (args.length > index) args[index] = String(args[index])
  }

/** Null stands for no options, or for 0 as a coordinate. */
const nullAsAbsent: Guard = (args) => {
  if (args[0] === null) args[0] = args.length > 1 ? 0 : undefined
}

/** What WebIDL converts before a method sees it. Without this, calls that Chromium takes would throw. */
export function convertArguments(window: PageWindow, guards: Guards): void {
  const { Element, document } = window
  const text = asText(0)
  const finders = { getElementsByClassName: text, getElementsByTagName: text }
  const scrolls = { scrollTo: nullAsAbsent, scrollBy: nullAsAbsent }
  guards.methods(document, { ...finders, getElementById: text })
  guards.methods(Element.prototype, {
    ...finders,
    ...scrolls,
    getAttribute: text,
    hasAttribute: text,
    removeAttribute: text,
    setAttributeNS: asText(1),
    checkVisibility(args) {
      args[0] ??= undefined
    },
  })
  guards.methods(window, scrolls)
  guards.methods(window.HTMLCanvasElement.prototype, { getContext: text })
  guards.methods(window.HTMLMediaElement.prototype, { canPlayType: text })
}

/** Members that happy-dom has in a form that throws at a correct use. */
export function mendMembers({ window, patch }: Tab): void {
  const { prototype } = window.Node
  const isEqualNode = Reflect.get(prototype, 'isEqualNode')
  patch(prototype, {
    isEqualNode(other?: Node | null) {
      return other ? isEqualNode.call(this, other) : false
    },
  })
  // happy-dom makes a class selector of each name, which `1` and `md:flex` cannot be.
  for (const owner of [window.Element.prototype, window.document]) {
    const find = Reflect.get(owner, 'getElementsByClassName')
    patch(owner as Element, {
      getElementsByClassName(names: string) {
        if (!/(?<!\S)\d|[^\w\s-]/.test(names)) return find.call(this, names)
        const wanted = names.trim().split(/\s+/)
        const query = () =>
          [...this.querySelectorAll('[class]')].filter(({ classList }) =>
            wanted.every((name) => classList.contains(name)),
          )
        return Reflect.construct(window.HTMLCollection, [PropertySymbol.illegalConstructor, query])
      },
    })
  }
  patch(window.HTMLSelectElement.prototype, {
    get length() {
      return this.options.length
    },
    set length(length: number) {
      for (const option of Array.from(this.options).slice(length >>> 0)) option.remove()
      while (this.options.length < length) this.append(this.ownerDocument.createElement('option'))
    },
  })
}
