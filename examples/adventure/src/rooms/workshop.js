import { TorusGeometry } from 'three'
import { ITEM, THING } from '../ids.js'
import { box, cylinder, door, glowing, group, lamp, mesh, solid, thing, turned } from '../shapes.js'
import { state } from '../state.js'

const WOOD = 0x8a5f3c
const PLASTER = 0xb9a58c
const BOOKS = [0xa6483d, 0x3f6ea5, 0x4f8a5b, 0xd9a441]

const legs = [-1.5, 1.5].flatMap((x) => [-0.45, 0.45].map((z) => box([0.14, 0.9, 0.14], 0x5c3d26, [x, 0.45, z])))
const workbench = group([box([3.4, 0.14, 1.2], WOOD, [0, 0.95, 0]), ...legs], [0, 0, -0.3])

const shelves = group(
  [0.5, 1.3, 2.1].flatMap((y, row) => [
    box([3, 0.08, 0.5], WOOD, [0, y, 0]),
    ...Array.from({ length: 9 - 2 * row }, (_, i) =>
      box([0.2, 0.5, 0.35], BOOKS[(i + row) % 4], [-1.25 + 0.26 * i, y + 0.29, 0]),
    ),
  ]),
  [-0.6, 0, -3.7],
)

const items = [
  thing(ITEM.lens, [-0.9, 0.9], turned([1.1, 0, 0], cylinder([0.26, 0.26, 0.06], 0xa8e4f0, [-0.9, 1.27, -0.2], 16))),
  thing(ITEM.tube, [0.9, 0.9], turned([0, 0.4, Math.PI / 2], cylinder([0.14, 0.17, 0.8], 0xe0b040, [0.9, 1.19, -0.2]))),
  thing(ITEM.magnet, [3.4, 1.6], mesh(new TorusGeometry(0.22, 0.09, 6, 10, 1.3 * Math.PI), 0xe03c3c, [4.6, 1.25, 1.2])),
]

export const workshop = {
  scenery: group([
    box([12, 0.4, 8], 0x7a5a44, [0, -0.2, -0.2]),
    box([4.6, 0.02, 2], 0x7d3548, [0, 0.01, 1.9]),
    box([12, 3.8, 0.3], PLASTER, [0, 1.9, -4.1]),
    ...[-6, 6].map((x) => box([0.3, 3.8, 4], PLASTER, [x, 1.9, -2.2])),
    glowing(box([1, 1.1, 0.05], 0x2b3f8c, [1.9, 2.2, -3.93])),
    solid(shelves),
    solid(cylinder([0.5, 0.45, 1.1], 0x6b4a32, [4.6, 0.55, 1.2])),
    solid(turned([0, 0.3, 0], box([1, 1, 1], WOOD, [-4.7, 0.5, 1.6]))),
    lamp([0, 3.3, -1.4], 40),
    thing(THING.workbench, [0, 0.9], solid(workbench)),
    thing(THING.gardenDoor, [-4, -3], door(0x3f6ea5, [-4, 0, -3.9])),
    thing(THING.domeDoor, [4, -3], door(0x7a4426, [4, 0, -3.9])),
    ...items,
  ]),
  isFloor: ({ x, z }) => Math.abs(x) < 5.5 && Math.abs(z) < 3.4,
  update() {
    for (const item of items) item.visible = !state.taken.includes(item.userData.id)
  },
}
