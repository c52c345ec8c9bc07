import { PropertySymbol } from 'happy-dom'
import type { Tab } from '../tab.ts'

/** Calls `changed` when one of the attributes is set or removed, in place of what happy-dom does for that kind of element. */
export function watchAttributes<T extends Element>(
  { patch }: Tab,
  prototype: T,
  names: string[],
  changed: (element: T) => void,
): void {
  for (const hook of [PropertySymbol.onSetAttribute, PropertySymbol.onRemoveAttribute]) {
    patch(prototype, {
      [hook](attribute: Attr, replaced?: Attr) {
        Object.getPrototypeOf(prototype)[hook].call(this, attribute, replaced)
        if (names.includes(attribute.name)) changed(this)
      },
    })
  }
}
