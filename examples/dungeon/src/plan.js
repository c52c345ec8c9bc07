import { LEGEND } from './sheets.js'

export const SQUARE = 2

/** For each curved corner: the corner of its square that it turns about, and the angle at which its arc begins. */
const CURVES = { '╭': [1, 1, 90], '╮': [0, 1, 0], '╰': [1, 0, 180], '╯': [0, 0, 270] }

/**
 * Turns a sheet's plan into sectors: convex rooms with an `outline` of [x, z] points, anticlockwise from above.
 * `squares` are the middles of the squares that can be walked on.
 */
export function readPlan(plan) {
  const sectors = []
  plan.forEach((letters, row) => {
    for (let column = 0; column < letters.length; column++) {
      const sector = sectorOf(plan, column, row)
      if (sector) sectors.push(sector)
    }
  })

  const sectorAt = (x, z) =>
    sectors.find(({ outline }) =>
      edgesOf(outline).every(([a, b]) => (b[1] - a[1]) * (x - a[0]) - (b[0] - a[0]) * (z - a[1]) >= 0),
    )
  const squares = plan.flatMap((letters, row) =>
    Array.from(letters).flatMap((_, column) => {
      const [x, z] = middleOf([column, row])
      const sector = sectorAt(x, z)
      return sector ? [{ column, row, x, y: sector.floorAt(z), z, sector }] : []
    }),
  )
  return { sectors, squares, sectorAt }
}

export function middleOf([column, row]) {
  return [(column + 0.5) * SQUARE, (row + 0.5) * SQUARE]
}

export function edgesOf(outline) {
  return outline.map((point, i) => [point, outline[(i + 1) % outline.length]])
}

function sectorOf(plan, column, row) {
  const letter = plan[row][column]
  const [west, north] = [column * SQUARE, row * SQUARE]
  const [east, south] = [west + SQUARE, north + SQUARE]

  if (letter in CURVES) {
    const [right, down, from] = CURVES[letter]
    const pivot = [right ? east : west, down ? south : north]
    const { floor, ceiling } = LEGEND[plan[row][column + (right ? 1 : -1)]]
    return {
      name: 'curved corner',
      ceiling,
      floorAt: () => floor,
      outline: [pivot, ...arc(pivot, SQUARE, from, from + 90, 6)],
    }
  }
  if (!(letter in LEGEND)) return undefined
  const { floor, step = 0, slope = 0, ...rest } = LEGEND[letter]

  if (letter === 'O') {
    if (plan[row][column - 1] === 'O' || plan[row - 1]?.[column] === 'O') return undefined
    return { ...rest, floorAt: () => floor, outline: roundRoom(middleOf([column + 2, row + 2])) }
  }
  let run = 0
  while (plan[row + run + 1]?.[column] === letter) run++
  return {
    ...rest,
    sloped: slope > 0,
    floorAt: (z) => floor + run * (step + slope) + (slope * (south - z)) / SQUARE,
    outline: [
      [west, north],
      [west, south],
      [east, south],
      [east, north],
    ],
  }
}

/** Sixteen sides, of which the four that face the compass points lie on the grid, to meet passages. */
function roundRoom(centre) {
  const radius = Math.hypot(2.5, 0.5) * SQUARE
  const doorway = (Math.atan2(0.5, 2.5) * 180) / Math.PI
  return [0, 90, 180, 270].flatMap((point) => arc(centre, radius, point + doorway, point + 90 - doorway, 3))
}

function arc([x, z], radius, from, to, sides) {
  const toMillimetre = (value) => Math.round(value * 1000) / 1000
  return Array.from({ length: sides + 1 }, (_, i) => {
    const angle = ((from + ((to - from) * i) / sides) * Math.PI) / 180
    return [toMillimetre(x + radius * Math.cos(angle)), toMillimetre(z - radius * Math.sin(angle))]
  })
}
