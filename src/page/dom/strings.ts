import {
  Document as DomDocument,
  Element as DomElement,
  HTMLElement as DomHtmlElement,
  HTMLInputElement as DomInput,
  HTMLTextAreaElement as DomTextArea,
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

/** Games assign their scores as numbers, which WebIDL turns into strings. happy-dom drops a 0, or throws. */
export function installStringSetters({ patch }: Tab): void {
  for (const [{ prototype }, name, ofUndefined] of SETTERS) {
    const native = Object.getOwnPropertyDescriptor(prototype, name)!
    function set(this: object, value: string | number | null = ofUndefined) {
      native.set!.call(this, String(value ?? ''))
    }
    patch(prototype, Object.defineProperty({}, name, { ...native, set }))
  }
}
