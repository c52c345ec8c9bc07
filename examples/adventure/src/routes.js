import { Box3, Vector3 } from 'three'

const CELL = 0.25
/** How far people keep from what they walk round. */
const GIRTH = 0.35
const NEIGHBOURS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => new Vector3(x * CELL, 0, z * CELL)))

/** Makes the test of whether someone can stand at a place in a room. */
export function groundOf({ scenery, isFloor }) {
  const blocks = []
  scenery.updateMatrixWorld(true)
  scenery.traverse(
    (object) => object.userData.solid && blocks.push(new Box3().setFromObject(object).expandByScalar(GIRTH)),
  )
  const covers = ({ min, max }, { x, z }) => x > min.x && x < max.x && z > min.z && z < max.z
  return (at) => isFloor(at) && !blocks.some((block) => covers(block, at))
}

function isClear(canStand, from, to) {
  const steps = Math.ceil((2 * from.distanceTo(to)) / CELL)
  return Array.from({ length: steps }, (_, i) => from.clone().lerp(to, (i + 1) / steps)).every(canStand)
}

/** The corners of a way to the goal, or to the nearest place to it where someone can stand. */
export function routeTo(canStand, from, goal) {
  if (isClear(canStand, from, goal)) return [goal]
  const cells = [{ at: from.clone().divideScalar(CELL).round().multiplyScalar(CELL) }]
  const seen = new Set()
  for (const cell of cells) {
    for (const step of NEIGHBOURS) {
      const at = cell.at.clone().add(step)
      const key = `${at.x},${at.z}`
      if (!seen.has(key) && canStand(at)) cells.push({ at, previous: cell })
      seen.add(key)
    }
  }
  const last = cells.reduce((best, cell) => (cell.at.distanceTo(goal) < best.at.distanceTo(goal) ? cell : best))
  const corners = [last.at]
  for (let cell = last; cell.previous; cell = cell.previous) {
    if (!isClear(canStand, cell.previous.at, corners[0])) corners.unshift(cell.at)
  }
  return corners
}
