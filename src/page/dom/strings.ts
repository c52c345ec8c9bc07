import {
  Document as DomDocument,
  Element as DomElement,
  HTMLElement as DomHtmlElement,
  HTMLInputElement as DomInput,
  HTMLTextAreaElement as DomTextArea,
  PropertySymbol,
  Text as DomText,
} from 'happy-dom'
import type { Tab } from '../tab.ts'

/** Each setter, and the text that it makes of `undefined`. */
const SETTERS = [
  [DomElement, 'textContent', ''],
  [DomElement, 'innerHTML', 'undefined'],
  [DomHtmlElement, 'innerText', 'undefined'],
  [DomHtmlElement, 'outerText', 'undefined'],
  [DomDocument, 'cookie', 'undefined'],
  [DomInput, 'type', 'undefined'],
  [DomTextArea, 'value', 'undefined'],
] as const

function holdsOnly({ [PropertySymbol.nodeArray]: nodes }: DomElement, text: string): boolean {
  return text !== '' && nodes.length === 1 && nodes[0] instanceof DomText && nodes[0].data === text
}

/** Games assign their scores as numbers, which WebIDL turns into strings. happy-dom drops a 0, or throws. */
export function installStringSetters(tab: Tab): void {
  for (const [{ prototype }, name, ofUndefined] of SETTERS) {
    const native = Object.getOwnPropertyDescriptor(prototype, name)!
    function set(this: object, value: string | number | null = ofUndefined) {
      const text = String(value ?? '')
      // A HUD is written on every frame, and mostly as it was. Chromium too keeps the node then, unless anything observes.
      if (name === 'textContent' && !tab.isObserved && holdsOnly(this as DomElement, text)) return
      native.set!.call(this, text)
    }
    tab.patch(prototype, Object.defineProperty({}, name, { ...native, set }))
  }
}
