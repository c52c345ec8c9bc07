import { InstancedMesh, MathUtils, Object3D, PointLight } from 'three'
import { Faces } from './faces.js'
import { KINDS } from './kit.js'
import { SQUARE } from './plan.js'
import { shuffled } from './random.js'
import { WALL_HEIGHT } from './shell.js'

/** Every light costs every pixel, so lamps beyond this many are only drawn. */
export const LIGHT_BUDGET = 16

const SLAB = ['stone', 0, 0, SQUARE, WALL_HEIGHT, 0.08]
const FILLERS = ['plain', 'pillar', 'torch', 'lantern']

/** Gives each slot a kind: every kind once, and then a few common ones. */
export function chooseKinds(slots, random) {
  return shuffled(slots, random).map((slot, i) => ({
    ...slot,
    kind: KINDS[i] ?? FILLERS[Math.floor(random() * FILLERS.length)],
  }))
}

/** One instanced mesh for each kind, and the places of its lamps. */
export function buildWalls(walls, { kit, theme, material, shade }) {
  const lamps = []
  const meshes = KINDS.map((kind) => {
    const model = theme.omitted?.includes(kind) ? undefined : kit.get(kind)
    const isPiece = model && !theme.painted?.includes(kind)
    const boxes = [SLAB, ...(model?.boxes ?? [])]
    const slots = walls.filter((wall) => wall.kind === kind)
    const mesh = new InstancedMesh(isPiece ? modelled(boxes, shade) : painted(boxes, shade), material, slots.length)
    mesh.name = model ? kind : 'bare wall'
    if (isPiece) mesh.userData = { file: model.file, state: model.state }

    slots.forEach(({ x, y, z, turn, width }, i) => {
      const place = new Object3D()
      place.position.set(x, y, z)
      place.rotation.y = turn
      place.scale.x = width / SQUARE
      place.updateMatrix()
      mesh.setMatrixAt(i, place.matrix)
      if (isPiece && model.lamp) lamps.push(place.position.fromArray(model.lamp).applyMatrix4(place.matrix))
    })
    return mesh
  })
  return { meshes, lamps }
}

export function lightLamps(lamps, random) {
  return shuffled(lamps, random)
    .slice(0, LIGHT_BUDGET)
    .map((position) => {
      const light = new PointLight('#ffc890', 4, 10, 1.2)
      light.position.copy(position)
      return light
    })
}

function modelled(boxes, shade) {
  const faces = new Faces()
  for (const [colour, x, bottom, width, height, depth, roll = 0] of boxes) {
    faces.addBox([width, height, depth], [x, bottom + height / 2, depth / 2], shade(colour), MathUtils.degToRad(roll))
  }
  return faces.toGeometry()
}

/** The same boxes pressed flat, with just enough depth left to keep them in order. */
function painted(boxes, shade) {
  return modelled(boxes, shade).scale(1, 1, 0.03)
}
