import { cylinder, glowing, group } from './shapes.js'

const COLORS = [0xffd23f, 0xff8c2a, 0xff5a2a]

/** Tongues of flame, one unit tall. */
export function makeFlames() {
  const tongues = Array.from({ length: 6 }, (_, i) => {
    const tongue = glowing(cylinder([0, 0.17, 1], COLORS[i % 3], [Math.cos(i) * 0.15, 0, Math.sin(i) * 0.15]), 0.85)
    tongue.geometry.translate(0, 0.5, 0)
    return tongue
  })
  return group(tongues)
}

export function flicker(flames, time) {
  flames.children.forEach((tongue, i) => (tongue.scale.y = 0.75 + 0.25 * Math.sin(time * (7 + i) + i * 2)))
}
