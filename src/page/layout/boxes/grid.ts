import {
  fractionOf,
  itemsInFlow,
  offsetWithin,
  restItems,
  selfAlignment,
  stretches,
  takeBaseline,
} from './alignment.ts'
import type { Format, LayoutBox, Space } from './box.ts'
import { placeItems, type Cell } from './grid-placement.ts'
import { templateOf } from './grid-template.ts'
import { sizeTracks } from './grid-tracks.ts'
import { clamp, clips, contribution, edgesOf, widthIn, type Axis } from './sizes.ts'

function arrange(box: LayoutBox, space: Partial<Space>) {
  const columns = templateOf(box.style, 'columns', space.width)
  const rows = templateOf(box.style, 'rows', space.height)
  return { columns, rows, cells: placeItems(itemsInFlow(box), box.style, columns, rows) }
}

/** Flexible tracks may be narrower than an item that scrolls, or that gives its own minimum. */
const floorOf = (box: LayoutBox, axis: Axis, content: number) => {
  if (typeof box.style.length(axis) === 'number') return content
  const yields = clips(box) || box.style.get(`min-${axis}`) !== 'auto'
  if (!yields) return content
  const { margin, border, padding } = edgesOf(box.style, 0)
  return Math.max(box.style.pixels(`min-${axis}`), border[axis] + padding[axis]) + margin[axis]
}

function columnNeeds(cells: Cell[]) {
  return cells.map(({ box, column }) => {
    const { min, max } = contribution(box)
    return { ...column, floor: floorOf(box, 'width', min), min, max }
  })
}

function widthOf(item: LayoutBox, area: Space, height?: number) {
  const alignment = selfAlignment(item, 'justify')
  return widthIn(item, area, stretches(item, 'width', alignment), area.width, height)
}

export const grid: Format = {
  widths(box) {
    const { columns, cells } = arrange(box, {})
    const needs = columnNeeds(cells)
    const tracks = columns.tracks.map((track) => (track.flex > 0 ? { ...track, flex: 0, max: track.min } : track))
    const unflexed = { ...columns, tracks }
    const narrowest = needs.map((need) => ({ ...need, max: need.floor }))
    return { min: sizeTracks(unflexed, narrowest, undefined).size, max: sizeTracks(columns, needs, undefined).size }
  },

  lay(box, space, height) {
    const { style } = box
    const { cells, ...templates } = arrange(box, space)
    const columns = sizeTracks(templates.columns, columnNeeds(cells), space.width, style.get('justify-content'))
    const rowNeeds = cells.map(({ box: item, column, row }) => {
      const area = { width: columns.areaOf(column).size, height: undefined }
      const size = item.measure(area, widthOf(item, area)).height + item.margin.height
      return { ...row, floor: floorOf(item, 'height', size), min: size, max: size }
    })
    const rows = sizeTracks(templates.rows, rowNeeds, height, style.get('align-content'))

    for (const { box: item, column, row } of cells) {
      const [across, down] = [columns.areaOf(column), rows.areaOf(row)]
      const area = { width: across.size, height: down.size }
      const alignment = selfAlignment(item, 'align')
      const keepsShape = item.shape.format.natural?.(item).ratio || item.style.get('aspect-ratio') !== 'auto'
      const fills = stretches(item, 'height', alignment) && (alignment === 'stretch' || !keepsShape)
      item.resolveEdges(area.width)
      const forced = fills ? clamp(item, 'height', area.height - item.margin.height, area) : undefined
      item.lay(area, widthOf(item, area, forced), forced)
      item.x =
        box.inset('left') +
        across.start +
        offsetWithin(item, 'width', area.width, fractionOf(selfAlignment(item, 'justify')))
      item.y = box.inset('top') + down.start + offsetWithin(item, 'height', area.height, fractionOf(alignment))
    }
    takeBaseline(box, cells[0]?.box)
    restItems(box, space.width, height ?? rows.size, (item) => [
      fractionOf(selfAlignment(item, 'justify')),
      fractionOf(selfAlignment(item, 'align')),
    ])
    return rows.size
  },
}
