import { GIVEN } from '../style/given.ts'
import { Style } from '../style/style.ts'
import { block, isBlockInFlow } from './block.ts'
import { LayoutBox, type Format, type Item, type Shape } from './box.ts'
import { flex } from './flex.ts'
import { grid } from './grid.ts'
import { isReplaced, replaced } from './replaced.ts'
import { isFloating } from './sizes.ts'
import { table } from './table.ts'

const isRendered = (style: Style) =>
  style.get('display') !== 'none' && (!style.pseudo || !/^(none|normal)$/.test(style.get('content')))

export const isInsideSvg = ({ parent }: Style): boolean => !!parent && (parent.tag === 'svg' || isInsideSvg(parent))

/** The box of a rendered element, made when it is first asked for. `display: contents` has none. */
export function boxFor(style: Style): LayoutBox | undefined {
  if (style.box) return style.box
  if (!isRendered(style) || style.get('display') === 'contents') return undefined
  let parent: LayoutBox | undefined
  for (let above = style.parent; above && !parent; above = above.parent) parent = boxFor(above)

  if (isInsideSvg(style) && !style.own.has(GIVEN)) return undefined
  const isOutOfFlow = /absolute|fixed/.test(style.get('position')) || isInsideSvg(style)
  return (style.box = new LayoutBox(style, parent, isOutOfFlow, shapeOf))
}

function formatOf(style: Style): Format {
  if (isReplaced(style)) return replaced
  const display = style.get('display')
  if (display.endsWith('flex')) return flex
  return display.endsWith('grid') ? grid : display.endsWith('table') ? table : block
}

function itemsOf(style: Style): Item[] {
  return style.children.flatMap((child) => {
    if (typeof child === 'string') return child
    return child.get('display') === 'contents' ? itemsOf(child) : (boxFor(child) ?? [])
  })
}

/** Whether its children are all blocks, whatever their `display`. */
const holdsBlocks = (style: Style) => /(flex|grid|table|table-row|-group)$/.test(style.get('display'))

function shapeOf(box: LayoutBox): Shape {
  const { style, parent } = box
  const format = formatOf(style)
  const children = itemsOf(style)
  const items = holdsBlocks(style) || format === replaced ? wrapText(box, children) : children
  const display = style.get('display')
  if (!display.startsWith('inline') || box.isOutOfFlow || isFloating(box) || !parent || holdsBlocks(parent.style)) {
    return { format, items, level: 'block' }
  }
  const isWhole = display !== 'inline' || format === replaced || style.tag === 'button' || style.own.has(GIVEN)
  // An inline box around a block is split by it. Taking it for a block puts the same things in the same places.
  return { format, items, level: isWhole ? 'atom' : items.some(isBlockInFlow) ? 'block' : 'inline' }
}

/** Puts each run of text in an anonymous block. */
function wrapText(box: LayoutBox, items: Item[]): Item[] {
  const wrapped: LayoutBox[] = []
  let text = ''
  for (const item of [...items, undefined]) {
    if (typeof item === 'string') {
      text += item
      continue
    }
    if (/[^ \t\n\r]/.test(text)) {
      const style = new Style(box.style.element, box.style, box.style.viewport, 'anonymous')
      style.children = [text]
      wrapped.push(new LayoutBox(style, box, false, shapeOf))
    }
    text = ''
    if (item) wrapped.push(item)
  }
  return wrapped
}
