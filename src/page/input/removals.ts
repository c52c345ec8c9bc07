import { PropertySymbol } from 'happy-dom'
import type { Tab } from '../tab.ts'

/** Calls `react` just before the element that `watched` gives is taken out of its place, even to be put in another. */
export function beforeRemoval(
  { window, patch }: Tab,
  watched: () => Element | null | undefined,
  react: () => void,
): void {
  const { prototype } = window.Node
  const removeChild = Reflect.get(prototype, PropertySymbol.removeChild) as (child: Node) => Node
  patch(prototype, {
    [PropertySymbol.removeChild](child: Node) {
      const element = watched()
      if (element && child.contains(element)) react()
      return removeChild.call(this, child)
    },
  })
}
