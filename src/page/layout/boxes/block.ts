import { fractionOf, offsetWithin } from './alignment.ts'
import type { Format, Item, LayoutBox, Space } from './box.ts'
import { Floats } from './floats.ts'
import { layLines, lineWidths, shrinksToFit } from './lines.ts'
import { clips, contribution, isFloating, most, sum, widthIn } from './sizes.ts'

/** Blocks one below another, with runs of inline content between them. */
export const block: Format = {
  widths(box, height) {
    const widths = runsOf(box).map((run) => {
      if (!Array.isArray(run)) return contribution(run, height)
      const parts = [lineWidths(box, run, height), ...floatsIn(run).map((float) => contribution(float, height))]
      return { min: most(parts.map(({ min }) => min)), max: sum(parts.map(({ max }) => max)) }
    })
    return { min: most(widths.map(({ min }) => min)), max: most(widths.map(({ max }) => max)) }
  },
  lay(box, space, height) {
    const used = stack(box, space, height, box.inset('top'))
    const offset = height === undefined ? 0 : Math.max(0, height - used) * contentFraction(box)
    return offset > 0 ? stack(box, space, height, box.inset('top') + offset) : used
  },
}

function contentFraction({ style }: LayoutBox) {
  if (style.tag === 'button') return 0.5
  if (style.get('display') !== 'table-cell') return fractionOf(style.get('align-content'))
  return { middle: 0.5, bottom: 1 }[style.get('vertical-align')] ?? 0
}

export const isBlockInFlow = (item: Item): item is LayoutBox =>
  typeof item !== 'string' && !item.isOutOfFlow && !isFloating(item) && item.shape.level === 'block'

function runsOf(box: LayoutBox) {
  const runs: (LayoutBox | Item[])[] = []
  for (const item of box.shape.items) {
    const last = runs.at(-1)
    if (isBlockInFlow(item)) runs.push(item)
    else if (Array.isArray(last)) last.push(item)
    else if (typeof item !== 'string' || /[^ \t\n\r]/.test(item) || box.style.get('white-space').startsWith('pre'))
      runs.push([item])
  }
  return runs
}

function floatsIn(items: Item[]): LayoutBox[] {
  return items.flatMap((item) => {
    if (typeof item === 'string' || item.isOutOfFlow) return []
    return isFloating(item) ? [item] : item.shape.level === 'inline' ? floatsIn(item.shape.items) : []
  })
}

/** Whether it starts a block formatting context, which margins and floats do not cross. */
function isSealed(box: LayoutBox) {
  const { style, parent } = box
  if (box.isOutOfFlow || isFloating(box) || box.shape.format !== block || parent?.shape.format !== block) return true
  if (!/^(block|list-item|inline)$/.test(style.get('display')) || shrinksToFit(box) || !style.parent) return true
  return clips(box) && style.tag !== 'body'
}

/** A block that clips ends on its bottom margin edge: https://www.w3.org/TR/css-align-3/#baseline-export */
function baselinesOf(box: LayoutBox) {
  if (box.shape.format !== block || !clips(box) || shrinksToFit(box)) return box.baselines
  return { first: box.baselines?.first, last: box.height + box.margin.bottom }
}

const collapse = (a: number, b: number) => (a < 0 === b < 0 ? (a < 0 ? Math.min(a, b) : Math.max(a, b)) : a + b)

/** Places the children from `top` down, and returns the height that they take. */
function stack(box: LayoutBox, space: Space, height: number | undefined, top: number) {
  const sealed = isSealed(box)
  Object.assign(box, { baselines: undefined, lines: [] })
  box.outer.bottom = box.margin.bottom
  const floats = new Floats(box.inset('left'), space)
  // The legacy values of text-align, which <center> uses, move blocks too.
  const fraction = box.style.get('text-align') === '-webkit-center' ? 0.5 : 0
  let y = top
  /** The margin that is waiting to collapse with the next one. */
  let margin = 0
  /** Whether that margin still touches this box's own top margin, and so goes outside. */
  let isAtTop = !sealed && box.inset('top') === 0
  const next = (own = 0) => (isAtTop ? y : y + collapse(margin, own))
  const settle = (own = 0) => {
    if (isAtTop) box.outer.top = collapse(box.margin.top, collapse(margin, own))
    isAtTop = false
  }

  for (const run of runsOf(box)) {
    if (Array.isArray(run)) {
      const start = next()
      for (const float of floatsIn(run)) floats.place(float, start)
      const end = layLines(box, run, space, start, floats)
      if (end === start) continue
      settle()
      ;[y, margin] = [end, 0]
      continue
    }
    const cleared = floats.below(run.style.get('clear'), y)
    const room = floats.roomAt(isSealed(run) ? Math.max(cleared, next()) : Infinity)
    run.lay(space, widthIn(run, space, !shrinksToFit(run), room.width))
    run.x = room.x + offsetWithin(run, 'width', room.width, fraction)
    run.y = cleared > y ? Math.max(cleared, next(run.outer.top)) : next(run.outer.top)
    floats.adopt(run)
    if (run.outer.collapsesThrough && run.height === 0 && cleared === y) {
      margin = collapse(margin, collapse(run.outer.top, run.outer.bottom))
      continue
    }
    settle(run.outer.top)
    ;[y, margin] = [run.y + run.height, run.outer.bottom]
    const baselines = baselinesOf(run)
    if (baselines) {
      const first = baselines.first === undefined ? undefined : run.y + baselines.first
      box.baselines = { first: box.baselines?.first ?? first, last: run.y + baselines.last }
    }
  }

  box.floats = sealed ? [] : floats.all
  box.outer.collapsesThrough = isAtTop && box.inset('bottom') === 0
  if (isAtTop) settle()
  else if (!sealed && height === undefined && box.inset('bottom') === 0)
    box.outer.bottom = collapse(box.margin.bottom, margin)
  else y += margin
  return Math.max(0, (sealed ? floats.below('both', y) : y) - top)
}
