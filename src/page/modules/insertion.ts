import { HTMLElement as DomElement, PropertySymbol } from 'happy-dom'
import type { Tab } from '../tab.ts'

type Hooks = Record<symbol, (...args: unknown[]) => void>

/**
 * Replaces what happy-dom does when an element of the class joins the page's document, or one of its `attributes` is
 * set there. What it did was to load the element's URL itself.
 */
export function onInsertion<Kind extends Element>(
  { patch, document }: Tab,
  { prototype }: { prototype: Kind },
  attributes: string[],
  react: (element: Kind) => void,
): void {
  const base = DomElement.prototype as unknown as Hooks
  const consider = (element: Kind) => {
    // Markup that came through innerHTML is marked, and its scripts never run.
    const isInert = element.localName === 'script' && Reflect.get(element, PropertySymbol.disableEvaluation)
    if (element.isConnected && element.ownerDocument === document && !isInert) react(element)
  }
  patch(prototype, {
    [PropertySymbol.connectedToDocument]() {
      base[PropertySymbol.connectedToDocument].call(this)
      consider(this)
    },
    [PropertySymbol.onSetAttribute](attribute: Attr, replaced: Attr | null) {
      base[PropertySymbol.onSetAttribute].call(this, attribute, replaced)
      if (attributes.includes(attribute.name)) consider(this)
    },
  })
}
