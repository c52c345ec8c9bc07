import { AnimationClip, NumberKeyframeTrack } from 'three'
import { box, cylinder, group, named, ring, sphere, turned } from '../shapes.js'

const QUARTER = Math.PI / 2
const WATER = 0x4fb3e8

/** A model from its parts, by name, and its clips. */
function model(parts, animations = []) {
  return Object.assign(group(Object.entries(parts).map(([name, part]) => named(name, part))), { animations })
}

/** A clip that turns one part through some angles, a tenth of a second apart. */
function clip(name, track, angles) {
  const times = angles.map((_, i) => i / 10)
  return new AnimationClip(name, -1, [new NumberKeyframeTrack(track, times, angles)])
}

/** How each item of the catalogue looks. */
export const MODELS = {
  alarm_clock: () =>
    model(
      {
        case: turned([0, 0, QUARTER], cylinder([0.13, 0.13, 0.12], 0xd9534f)),
        dial: turned([0, 0, QUARTER], cylinder([0.105, 0.105, 0.13], 0xfdf6e8)),
        chimes: group([sphere(0.05, 0xf0b63c, [0, 0.14, -0.08]), sphere(0.05, 0xf0b63c, [0, 0.14, 0.08])]),
      },
      [clip('rattle', 'chimes.rotation[x]', [0, 0.3, -0.3, 0.3, -0.3, 0.3, -0.3, 0])],
    ),
  ball: () => model({ skin: sphere(0.14, 0xe8543f), stripe: ring(0.125, 0.02, 0xfdf6e8) }),
  book: () =>
    model(
      {
        pages: box([0.24, 0.08, 0.32], 0xfdf6e8),
        cover: group([box([0.26, 0.02, 0.34], 0x3f6fb5, [0.13, 0, 0])], [-0.13, 0.05, 0]),
      },
      [clip('flap', 'cover.rotation[z]', [0, 1.2, 1.8, 1.5, 0.8, 0])],
    ),
  bottle: () =>
    model({
      flask: group([cylinder([0.07, 0.07, 0.24], 0x3d9970), cylinder([0.025, 0.07, 0.12], 0x3d9970, [0, 0.18, 0])]),
      cork: cylinder([0.025, 0.022, 0.05], 0xc8a06a, [0, 0.26, 0]),
    }),
  bucket: () =>
    model({
      pail: cylinder([0.17, 0.13, 0.28], 0x8fa3ad),
      handle: ring(0.145, 0.01, 0x44525a, [0, 0.11, 0]),
      water: cylinder([0.155, 0.155, 0.01], WATER, [0, 0.14, 0]),
    }),
  chest: () =>
    model(
      {
        coffer: box([0.28, 0.2, 0.42], 0x8a5a36),
        lid: group(
          [box([0.3, 0.07, 0.44], 0xa9713f, [0.15, 0.035, 0]), box([0.02, 0.08, 0.06], 0xf0b63c, [0.3, 0, 0])],
          [-0.15, 0.1, 0],
        ),
      },
      [clip('open', 'lid.rotation[z]', [0, 0.9, 1.5, 1.5, 1.5, 1.5, 0.8, 0])],
    ),
  crate: () =>
    model({
      boards: box([0.56, 0.56, 0.56], 0xd6a566),
      frame: group([-0.25, 0, 0.25].map((y) => box([0.6, 0.09, 0.6], 0xa9713f, [0, y, 0]))),
    }),
  cushion: () => model({ pad: box([0.36, 0.13, 0.36], 0x9b6bc4), tuft: sphere(0.03, 0xf4b942, [0, 0.06, 0]) }),
  melon: () => model({ rind: sphere(0.17, 0x4c9a4a), stalk: cylinder([0.01, 0.015, 0.06], 0x6b4a2b, [0, 0.19, 0]) }),
  mug: () =>
    model({
      cup: cylinder([0.075, 0.07, 0.17], 0xf4b942),
      handle: turned([0, QUARTER, 0], ring(0.045, 0.012, 0xf4b942, [0, 0, 0.08])),
      water: cylinder([0.065, 0.065, 0.01], WATER, [0, 0.085, 0]),
    }),
  tin: () => model({ can: cylinder([0.08, 0.08, 0.22], 0xb8c4c9), label: cylinder([0.083, 0.083, 0.13], 0xe8543f) }),
  vase: () => model({ belly: sphere(0.14, 0x3f8fb5), neck: cylinder([0.08, 0.05, 0.16], 0xfdf6e8, [0, 0.19, 0]) }),
}
