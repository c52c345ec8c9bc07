import { MathUtils, Vector3 } from 'three'
import { THING } from '../ids.js'
import { person } from '../people.js'
import { routeTo } from '../routes.js'
import { ball, box, cylinder, door, glowing, group, lamp, solid, thing, turned } from '../shapes.js'

const STONE = 0x9a94a8
const WOOD = 0x6b4a32

export const caretaker = { ...person({ coat: 0x4f8a5b, hat: 0x8a6d3b, scarf: 0xe8e2d0, speed: 0.9 }), detained: false }
caretaker.figure.position.set(2, 0, 1)

const well = group(
  [
    cylinder([0.8, 0.85, 0.9], STONE, [0, 0.45, 0]),
    cylinder([0.62, 0.62, 0.04], 0x0d1226, [0, 0.9, 0]),
    ...[-0.72, 0.72].map((x) => box([0.12, 1.3, 0.12], WOOD, [x, 1.5, 0])),
    turned([0, Math.PI / 4, 0], cylinder([0, 1.15, 0.6], 0xa6483d, [0, 2.4, 0], 4)),
  ],
  [-1.2, 0, -0.8],
)

const magpie = group(
  [
    ball(0.24, 0x1d2233),
    ball(0.17, 0xf4f4f4, [0.02, -0.04, 0.13]),
    ball(0.15, 0x1d2233, [0.2, 0.22, 0]),
    turned([0, 0, -Math.PI / 2], cylinder([0, 0.05, 0.2], 0xf2c14e, [0.42, 0.22, 0])),
    turned([0, 0, -0.4], box([0.5, 0.05, 0.14], 0x2c4d8f, [-0.4, 0.1, 0])),
  ],
  [-5, 1.5, 0],
)

const birdbath = group(
  [cylinder([0.14, 0.3, 1.1], STONE, [0, 0.55, 0]), cylinder([0.55, 0.2, 0.2], STONE, [0, 1.2, 0])],
  [-5, 0, 0],
)

function fir(x, z, height) {
  const tiers = [0, 1, 2].map((tier) =>
    cylinder([0, 1.15 - 0.27 * tier, 0.4 * height], 0x24604a, [0, height * (0.38 + 0.21 * tier), 0], 7),
  )
  return solid(group([cylinder([0.15, 0.2, 1], WOOD, [0, 0.5, 0]), ...tiers], [x, 0, z]))
}

const observatory = group(
  [
    box([6, 3.2, 1.8], 0xcfc3b0, [0, 1.6, 0]),
    box([6.3, 0.2, 2.1], 0x7d7391, [0, 3.3, 0]),
    ball(0.9, 0x5fa8a0, [1.4, 3.5, 0]),
    glowing(box([0.8, 0.9, 0.05], 0xffd98a, [1.7, 1.8, 0.91])),
  ],
  [3.8, 0, -3.5],
)

const flowers = Array.from({ length: 22 }, (_, i) =>
  ball(0.09, [0xf28fb1, 0xf2c14e, 0xb9a8e6][i % 3], [-6.6 + 0.62 * i, 0.1, 3.7 + 0.15 * Math.sin(i * 5)]),
)

let rest = 1

function wander(dt) {
  if (caretaker.detained) caretaker.route = []
  else if (caretaker.route.length === 0 && (rest -= dt) < 0) {
    const goal = new Vector3(MathUtils.randFloat(0.5, 6), 0, MathUtils.randFloat(0, 3))
    caretaker.route = routeTo(garden.canStand, caretaker.figure.position, goal)
    rest = MathUtils.randFloat(0.2, 1.2)
  }
  caretaker.update(dt)
}

export const garden = {
  scenery: group([
    box([14.4, 0.4, 8.6], 0x4a7d4f, [0, -0.2, -0.2]),
    box([14, 1, 8.2], 0x4a3528, [0, -0.9, -0.2]),
    ...[0, 1, 2, 3].map((i) => cylinder([0.4, 0.4, 0.04], STONE, [3 - 0.25 * i * i * 0.4, 0.02, -1.9 + 1.1 * i], 7)),
    ...flowers,
    fir(-6, -3.2, 4.2),
    fir(-3.7, -3.4, 3.4),
    solid(box([3.2, 1, 0.8], 0x2f6b47, [-0.9, 0.5, -3.8])),
    solid(observatory),
    solid(birdbath),
    lamp([4.3, 2.5, -1.9], 7),
    thing(THING.well, [-1.2, 0.8], solid(well)),
    thing(THING.magpie, [-4.2, 1], magpie),
    thing(THING.workshopDoor, [3, -1.8], door(0x3f6ea5, [3, 0, -2.55])),
    thing(THING.caretaker, undefined, caretaker.figure),
  ]),
  isFloor: ({ x, z }) => Math.abs(x) < 6.8 && z > -4 && z < 3.5,
  update: wander,
}
