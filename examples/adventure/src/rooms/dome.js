import { CylinderGeometry, DoubleSide, SphereGeometry, TorusGeometry } from 'three'
import { THING } from '../ids.js'
import { ball, box, cylinder, glowing, group, lamp, mesh, solid, thing, turned } from '../shapes.js'
import { isDone } from '../state.js'

const RADIUS = 4.8
const WALL = 1.8
const BRASS = 0xe0b040

function shell(geometry, color, at) {
  const made = mesh(geometry, color, at)
  made.material.side = DoubleSide
  return made
}

/** The far half of the roof, in two leaves that slide apart. The near half is cut away. */
const leaves = [Math.PI, 1.5 * Math.PI].map((from) =>
  shell(new SphereGeometry(RADIUS, 6, 6, from, Math.PI / 2, 0, Math.PI / 2), 0x5fa8a0, [0, WALL, 0]),
)

const wheel = group(
  [
    mesh(new TorusGeometry(0.45, 0.07, 6, 14), 0xc0453a),
    box([0.9, 0.1, 0.08], 0xc0453a),
    box([0.1, 0.9, 0.08], 0xc0453a),
  ],
  [0, 1.2, 0.25],
)
const crank = group([box([0.4, 1.4, 0.35], 0x4a4660, [0, 0.7, 0]), wheel], [3.1, 0, -1.2])

const eyepiece = cylinder([0.12, 0.09, 0.4], BRASS, [0, -1.45, 0])
const barrel = group(
  [cylinder([0.45, 0.28, 3.4], 0xe8e2d0, [0, 0.45, 0]), cylinder([0.5, 0.5, 0.3], BRASS, [0, 2.1, 0]), eyepiece],
  [0, 2.1, 0],
)
const telescope = group(
  [solid(cylinder([0.25, 0.7, 1.9], 0x4a4660, [0, 0.95, 0])), turned([-0.85, 0, -0.3], barrel)],
  [0, 0, -0.8],
)

const steps = [0, 1, 2].map((i) => box([1.1, 0.03, 0.36], [0x6b5b73, 0x45394f, 0x1f1929][i], [0, 0.02, -0.36 * i]))
const rails = [-0.6, 0.6].map((x) => box([0.08, 0.7, 1.15], 0x6b4a32, [x, 0.35, -0.36]))

const tail = turned([0, 0, -1.1], glowing(cylinder([0.9, 0.25, 7], 0x8fd3ff, [3.1, 1.6, 0])))
Object.assign(tail.material, { transparent: true, opacity: 0.35 })
const comet = group([glowing(ball(0.4, 0xffffff)), tail], [0, 7, -20])

/** From 0, shut, to 1. */
export function showRoof(open) {
  leaves[0].rotation.y = -0.6 * open
  leaves[1].rotation.y = 0.6 * open
  wheel.rotation.z = -6 * Math.PI * open
  comet.visible = open > 0
}
showRoof(0)

export const dome = {
  scenery: group([
    cylinder([RADIUS, RADIUS, 0.4], 0x8d86a3, [0, -0.2, 0], 24),
    cylinder([2, 2, 0.02], 0x3c4585, [0, 0.01, -0.6], 24),
    shell(new CylinderGeometry(RADIUS, RADIUS, WALL, 12, 1, true, Math.PI / 2, Math.PI), 0xcfc3b0, [0, WALL / 2, 0]),
    ...leaves,
    comet,
    lamp([-2.6, 2.2, -2.6], 14),
    thing(THING.crank, [2.7, -0.2], solid(crank)),
    thing(THING.telescope, [-0.5, 0.7], telescope),
    thing(THING.stairs, [-3.2, 1.3], solid(group([...steps, ...rails], [-3.2, 0, 0.5]))),
  ]),
  isFloor: ({ x, z }) => Math.hypot(x, z) < RADIUS - 0.6,
  update() {
    eyepiece.visible = isDone('fit')
    if (isDone('open_roof')) showRoof(1)
  },
}
