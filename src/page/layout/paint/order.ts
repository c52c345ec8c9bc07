import type { LayoutBox } from '../boxes/box.ts'
import { boxFor } from '../boxes/shape.ts'
import { isFloating } from '../boxes/sizes.ts'

import type { Style } from '../style/style.ts'

interface Layer {
  boxes: LayoutBox[]
  z: number
}

export function isStackingContext(style: Style): boolean {
  return (
    /fixed|sticky/.test(style.get('position')) ||
    Number(style.get('opacity')) < 1 ||
    style.holdsFixed ||
    style.get('isolation') === 'isolate' ||
    style.get('mix-blend-mode') !== 'normal' ||
    style.get('clip-path') !== 'none' ||
    style.get('will-change').includes('opacity')
  )
}

function childrenOf(style: Style): LayoutBox[] {
  return style.children.flatMap((child) => (typeof child === 'string' ? [] : (boxFor(child) ?? childrenOf(child))))
}

/** Every box from the back to the front (CSS 2, appendix E), leaving out those in `lifted` and all inside them. */
export function paintOrder(root: LayoutBox, lifted: Element[]): LayoutBox[] {
  /** A box and its descendants in flow. Positioned ones are left in `layers`, for the stacking context to sort. */
  function flow(box: LayoutBox, layers: Layer[]): LayoutBox[] {
    const [blocks, floats, inlines]: LayoutBox[][] = [[], [], []]
    const visit = (parent: LayoutBox) => {
      const holdsItems = /flex|grid/.test(parent.style.get('display'))
      for (const child of childrenOf(parent.style)) {
        const { style } = child
        if (lifted.includes(style.element) && !style.pseudo) continue
        const isPositioned = child.isOutOfFlow || style.get('position') !== 'static'
        const hasIndex = (isPositioned || holdsItems) && style.get('z-index') !== 'auto'
        if (hasIndex || isStackingContext(style))
          layers.push({ z: hasIndex ? style.pixels('z-index') : 0, boxes: context(child) })
        else if (isPositioned) {
          const layer: Layer = { z: 0, boxes: [] }
          layers.push(layer)
          layer.boxes = flow(child, layers)
        } else if (holdsItems || child.shape.level === 'atom') inlines.push(...flow(child, layers))
        else if (isFloating(child)) floats.push(...flow(child, layers))
        else {
          ;(child.shape.level === 'inline' || child.shape.format.natural ? inlines : blocks).push(child)
          visit(child)
        }
      }
    }
    visit(box)
    return [box, ...blocks, ...floats, ...inlines]
  }

  function context(box: LayoutBox): LayoutBox[] {
    const layers: Layer[] = []
    const inFlow = flow(box, layers).slice(1)
    layers.sort((a, b) => a.z - b.z)
    const boxesOf = (isBehind: boolean) => layers.filter(({ z }) => z < 0 === isBehind).flatMap(({ boxes }) => boxes)
    return [box, ...boxesOf(true), ...inFlow, ...boxesOf(false)]
  }

  return context(root)
}
