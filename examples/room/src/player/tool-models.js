import { makeKey } from '../fixtures/key.js'
import { box, cylinder, group, sphere, turned } from '../shapes.js'

export const SKIN = 0xe0a983
const STEEL = 0x55626a
const WOOD = 0x8a5a36

const barrel = (radius, length, color, at) => turned([Math.PI / 2, 0, 0], cylinder([radius, radius, length], color, at))

const PARTS = {
  hand: () => [box([0.08, 0.025, 0.09], SKIN, [0, 0.01, -0.06])],
  fists: () => [sphere(0.065, 0xd9534f, [0, 0, -0.03])],
  knife: () => [barrel(0.016, 0.13, WOOD), box([0.006, 0.04, 0.2], 0xdfe7ea, [0, 0, -0.16])],
  hammer: () => [cylinder([0.014, 0.014, 0.3], WOOD, [0, 0.08, 0]), box([0.06, 0.06, 0.15], STEEL, [0, 0.23, 0])],
  pistol: () => [box([0.03, 0.1, 0.045], WOOD), box([0.035, 0.04, 0.2], STEEL, [0, 0.065, -0.06])],
  rifle: () => [box([0.04, 0.07, 0.36], STEEL, [0, 0.06, -0.05]), barrel(0.01, 0.25, STEEL, [0, 0.07, -0.33])],
  shotgun: () => [box([0.05, 0.06, 0.26], WOOD, [0, 0.05, 0]), barrel(0.022, 0.36, STEEL, [0, 0.07, -0.28])],
  blowtorch: () => [cylinder([0.035, 0.035, 0.17], 0x3f6fb5), barrel(0.012, 0.16, 0xf0b63c, [0, 0.1, -0.06])],
  grenade: () => [sphere(0.05, 0x4d6b3c, [0, 0.04, -0.03]), box([0.02, 0.03, 0.02], STEEL, [0, 0.1, -0.03])],
  key: () => [turned([0, Math.PI / 2, 0], makeKey(0.5, [0, 0.02, -0.1]))],
}

/** A tool in the fist that holds it, pointing along -z. */
export const makeTool = (id) => group([sphere(0.045, SKIN), ...PARTS[id]()])
