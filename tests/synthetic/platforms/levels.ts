import { Vector3 } from 'three'
import { circling, goal, hazard, shuttling, slab } from './course.ts'

export const home = slab('home', [0, 0, 0], [5])
export const ladder = (at, height) =>
  slab('ladder', at, [0.8, 0.1, height], { kind: 'ladder', into: new Vector3(0, 0, -1) })

/** Each can be won by the default rules, whatever the steering. */
export const LEVELS = {
  /** Ahead, corner to corner, upward and downward. */
  islands: [
    home,
    slab('second', [0, 0, -6.5], [3]),
    slab('third', [4.4, 0.8, -10.9], [3]),
    slab('fourth', [9.3, 1.6, -11.5], [3]),
    slab('last', [10, -1.5, -4.5], [4]),
    goal(10, -1.5, -4),
  ],
  stones: [
    home,
    ...[1, 2, 3, 4].map((i) => slab('stone', [i % 2 ? 0 : 1.2, 0.3 * i, -2 - 3.2 * i], [1.3], { instanced: true })),
    slab('last', [0, 1.2, -20], [5]),
    goal(0, 1.2, -20),
  ],
  /** Floating steps that wind up over a floor without end. */
  tower: [
    slab('field', [0, 0, 0], [400]),
    ...[1, 2, 3, 4, 5].map((i) => slab('step', [4.5 * Math.cos(i), 1.1 * i, -8 + 4.5 * Math.sin(i)], [2.4])),
    goal(4.5 * Math.cos(5), 5.5, -8 + 4.5 * Math.sin(5)),
  ],
  shuttle: [
    home,
    slab('shuttle', [0, 0, -5], [2.5], { path: shuttling([0, 0, -10], 9) }),
    slab('last', [0, 0, -20], [5]),
    goal(0, 0, -20),
  ],
  lift: [
    home,
    slab('lift', [0, 0, -3.8], [2.5, 2.5, 0.3], { path: shuttling([0, 7, 0], 12, 2) }),
    slab('last', [0, 7, -7.6], [5]),
    goal(0, 7, -8),
  ],
  carousel: [
    home,
    slab('gondola', [0, 0.5, -10.5], [2.4], { path: circling(5.5, 12) }),
    slab('last', [0, 0, -21], [5]),
    goal(0, 0, -21),
  ],
  /** From one moving platform to another. */
  relay: [
    home,
    slab('ferry', [0, 0, -5], [2.5], { path: shuttling([0, 0, -7], 8), instanced: true }),
    slab('ferry', [-5, 0, -15.5], [2.5], { path: shuttling([15, 0, 0], 11), instanced: true }),
    slab('last', [14.5, 0, -15.5], [4]),
    goal(14.5, 0, -15.5),
  ],
  /** A strip of lava from side to side, and spikes to wind through. */
  lava: [
    slab('floor', [0, 0, -8], [8, 22]),
    hazard('lava', [0, 0.02, -4], [8, 1.5, 0.01]),
    ...[-3, -2, -1, 0, 1].map((x) => hazard('spike', [x, 0.6, -11], [0.6, 0.6, 0.6], { instanced: true })),
    goal(0, 0, -16),
  ],
  loft: [
    slab('floor', [0, 0, 0], [12]),
    slab('loft', [0, 5, -8], [12, 4, 5]),
    ladder([3, 5, -5.95], 5),
    goal(-3, 5, -8),
  ],
  /** For a camera at the side: a crate with room behind it, a pit, spikes, a ledge and a ferry. */
  strip: [
    slab('ground', [4, 0, 0], [14, 6]),
    slab('crate', [4, 1.1, 0], [1.2, 1.2, 1.1]),
    slab('ground', [19, 0, 0], [11, 6]),
    hazard('spike', [19, 0.4, 0], [0.8, 0.8, 0.4]),
    slab('ledge', [28, 1, 0], [4, 3]),
    slab('ferry', [32.5, 1, 0], [2.5, 2], { path: shuttling([7, 0, 0], 7) }),
    slab('last', [44.5, 1, 0], [5, 3]),
    goal(45, 1, 0),
  ],
}

/** Bodies that are unlike each other. */
export const BODIES = {
  plain: {},
  eased: { ground: { rate: 14 }, air: { rate: 6 }, cameraYaw: 0.6, variable: true, coyote: 0.1 },
  tiny: { scale: 0.2, camera: 'orbit', ground: { rate: 8 }, air: { rate: 2 }, support: 'middle' },
  giant: { scale: 27, camera: 'first-person', fastDiagonals: true, rate: 60 },
  unsteered: { air: 'none', camera: 'first-person' },
  'unsteered, by eight ways': { air: 'none', ground: { rate: 10 } },
  heavy: {
    ground: { thrust: 25, drag: 8 },
    air: { thrust: 8, drag: 0 },
    fallGravity: 1.4,
    jump: 1.9,
    inherits: true,
    rate: 120,
  },
  icy: { ground: { rate: 3 }, air: { rate: 3 }, speed: 7, camera: 'orbit' },
  floaty: { gravity: 8, speed: 4, jump: 2 },
  tank: { camera: 'tank' },
}
