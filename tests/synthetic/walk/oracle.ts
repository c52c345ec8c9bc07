import { probe, touch } from './blocks.ts'

const CELL = 0.125
const MOVES = [-2, -1, 0, 1, 2]
  .flatMap((x) => [-2, -1, 0, 1, 2].map((z) => [x, z]))
  .filter(([x, z]) => Math.abs(x) === 1 || Math.abs(z) === 1)

/** Whether no drawn block stands between an eye and the middle of the goal. */
function sees(blocks, goal, x, y, z) {
  for (let share = 0; share < 1; share += 0.04) {
    const at = [x + share * (goal.x - x), z + share * (goal.z - z)]
    const level = y + share * ((goal.top + goal.bottom) / 2 - y)
    const hides = (each, { distance, top }) => distance === 0 && level > each.bottom && level < top
    if (blocks.some((each) => each !== goal && each.drawn && hides(each, touch(each, ...at)))) return false
  }
  return true
}

export const isAt = (goal, body, reach, x, y, z) =>
  touch(goal, x, z).distance <= reach && y <= goal.top + reach && y + body.height + reach >= goal.bottom

/**
 * The length of the shortest way to within reach of the goal, or Infinity. It is Dijkstra's search on a fine grid, by the
 * game's own rules of collision, so it shares nothing with the navigation mesh.
 */
export function shortest(blocks, body, [startX, startY, startZ], reach) {
  const goal = blocks.find(({ name }) => name === 'goal')
  const climber = { ...body, step: Math.max(body.step, body.jump) }
  const keyOf = (i, j, y) => (Math.round(y * 2) * 1024 + i + 512) * 1024 + j + 512
  const grounds = new Map()
  function groundAt(i, j, y) {
    const key = (Math.round(y * 50) * 1024 + i + 512) * 1024 + j + 512
    if (!grounds.has(key)) {
      const { ground, walls } = probe(blocks, climber, startX + i * CELL, y, startZ + j * CELL)
      grounds.set(key, walls.length > 0 ? -Infinity : ground)
    }
    return grounds.get(key)
  }

  // Buckets a cell wide keep the queue in order, since no move is shorter than that.
  const buckets = [[{ i: 0, j: 0, y: startY, length: 0 }]]
  const best = new Map()
  for (const bucket of buckets) {
    for (const { i, j, y, length } of bucket ?? []) {
      if (length > best.get(keyOf(i, j, y))) continue
      const [x, z] = [startX + i * CELL, startZ + j * CELL]
      const isLevel = y <= goal.top && y + body.height >= goal.bottom
      if (isLevel && isAt(goal, body, reach, x, y, z) && sees(blocks, goal, x, y + 0.9 * body.height, z)) return length
      for (const [across, along] of MOVES) {
        const next = { i: i + across, j: j + along, length: length + Math.hypot(across, along) * CELL }
        next.y = groundAt(next.i, next.j, y)
        if (next.y === -Infinity || next.length >= best.get(keyOf(next.i, next.j, next.y))) continue
        best.set(keyOf(next.i, next.j, next.y), next.length)
        ;(buckets[Math.floor(next.length / CELL + 1e-6)] ??= []).push(next)
      }
    }
  }
  return Infinity
}
