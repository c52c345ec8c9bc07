import { Faces } from './faces.js'
import { edgesOf, SQUARE } from './plan.js'

export const WALL_HEIGHT = 2.4

/**
 * The floors, the ceilings, and the bare walls: over a piece, up to a higher floor, and wherever no piece would fit.
 * `slots` are the places that are left open for pieces. `shade` gives a theme's colour, a little different each time.
 */
export function buildShell(sectors, shade) {
  const faces = { floors: new Faces(), ceilings: new Faces(), walls: new Faces() }
  const slots = []
  const owners = new Map(sectors.flatMap((sector) => edgesOf(sector.outline).map((edge) => [String(edge), sector])))

  for (const sector of sectors) {
    const { outline, floorAt, ceiling } = sector
    faces.floors.add(
      outline.map(([x, z]) => [x, floorAt(z), z]),
      shade('floor'),
    )
    faces.ceilings.add(
      outline.toReversed().map(([x, z]) => [x, ceiling, z]),
      shade('stone'),
    )
    if (sector.treads) addTreads(faces.floors, sector, shade)

    for (const [a, b] of edgesOf(outline)) {
      const wall = (bottomAt, topAt) => {
        if ([a, b].every(([, z]) => topAt(z) <= bottomAt(z))) return
        const corner = ([x, z], heightAt) => [x, Math.max(heightAt(z), bottomAt(z)), z]
        faces.walls.add([corner(b, bottomAt), corner(a, bottomAt), corner(a, topAt), corner(b, topAt)], shade('stone'))
      }
      const beyond = owners.get(String([b, a]))
      const slot = beyond ? undefined : slotAlong(a, b, sector)
      if (beyond) wall(floorAt, beyond.floorAt)
      if (slot) slots.push(slot)
      wall(beyond ? () => beyond.ceiling : slot ? () => slot.y + WALL_HEIGHT : floorAt, () => ceiling)
    }
  }
  return { geometries: Object.entries(faces).map(([name, each]) => [name, each.toGeometry()]), slots }
}

/** The middle of the wall's foot, and the turn that makes a piece face the room. */
function slotAlong([ax, az], [bx, bz], { name, floorAt, ceiling, sloped }) {
  const width = Math.hypot(bx - ax, bz - az)
  const y = floorAt(az)
  if (sloped || width < 0.9 * SQUARE || ceiling - y < WALL_HEIGHT) return undefined
  return { x: (ax + bx) / 2, y, z: (az + bz) / 2, turn: Math.atan2(bz - az, ax - bx), width, room: name }
}

function addTreads(faces, { outline: [[west, north]], floorAt, treads }, shade) {
  const depth = SQUARE / treads
  for (let tread = 0; tread < treads; tread++) {
    const back = north + tread * depth
    const [top, bottom] = [floorAt(back), floorAt(back + depth)]
    faces.addBox(
      [SQUARE, top - bottom, depth],
      [west + SQUARE / 2, (top + bottom) / 2, back + depth / 2],
      shade('trim'),
    )
  }
}
