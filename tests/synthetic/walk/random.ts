import seedrandom from 'seedrandom'
import { block, floor, pen, probe, touch, wallWithDoor } from './blocks.ts'
import { schemes } from './schemes.ts'

function dice(seed) {
  const next = seedrandom(`level ${seed}`)
  const between = (least, most) => least + next() * (most - least)
  return { between, chance: (share) => next() < share, pick: (list) => list[Math.floor(next() * list.length)] }
}

function randomSettings({ between, chance, pick }) {
  const scheme = pick(Object.keys(schemes))
  const scale = pick([1, 1, 1, 0.02, 0.3, 8, 100])
  const settings = {
    scheme,
    scale,
    yaw: between(-3.14, 3.14),
    cameraYaw: pick([0, Math.PI / 4, between(-3, 3)]),
    turn: pick([0, between(-3, 3)]),
    offset: pick([0, 300])
      ? [between(-300, 300) * scale, between(-20, 20) * scale, between(-300, 300) * scale]
      : [0, 0, 0],
    speed: between(2, scheme === 'tank' ? 5 : 8),
    lag: scheme === 'car' ? between(0.2, 0.8) : pick([0, 0, between(0.05, 0.4)]),
    turnLag: pick([0, between(0.03, 0.15)]),
    turnRate: between(2.2, 4.5),
    circle: between(0.8, 1.8),
    sensitivity: pick([1, 1, -1]) * between(0.0007, 0.006),
    mirrored: chance(0.1),
    front: pick([0, 2, 2, 1]),
    radius: between(0.22, 0.42),
    height: between(1.4, 2),
    step: between(0.3, 0.45),
    jump: !['tank', 'car', 'click'].includes(scheme) && chance(0.3) ? between(1, 1.3) : 0,
    collision: pick(['slide', 'slide', 'axes']),
    rate: pick([0, 0, 60, 120]),
    drawing: pick(['meshes', 'meshes', 'merged', 'instanced']),
  }
  const told = chance(0.5) ? { radius: settings.radius * scale, step: settings.step * scale } : {}
  const jump = settings.jump > 0 ? { jump: 0.9 * settings.jump * scale } : {}
  return { ...settings, controls: { walk: { ...told, ...jump } } }
}

/** A floor above the north end, and a ramp or stairs up to it, or no way up at all. */
function mezzanine({ between, pick }, size, doorWidth) {
  const [top, width, x] = [between(2.6, 3.2), doorWidth + between(0.5, 1.5), between(-size / 2 + 2.5, size / 2 - 2.5)]
  const edge = -size / 2 + 4
  const deck = block('mezzanine', 0, edge - 2, size, 4, top, { bottom: top - 0.25 })
  const length = between(5, 7)
  const steps = Math.ceil(top / 0.24)
  const ways = {
    ramp: [block('ramp', x, edge + length / 2, length, width, 0.001, { rise: top, yaw: Math.PI / 2 })],
    stairs: Array.from({ length: steps }, (_, i) =>
      block('stair', x, edge + ((i + 0.5) * length) / steps, width, length / steps, (top * (steps - i)) / steps),
    ),
    none: [],
  }
  return [deck, ...ways[pick(['ramp', 'ramp', 'stairs', 'stairs', 'none'])]]
}

function trap({ between }, x, z) {
  const [yaw, width, depth] = [between(0, 6.28), between(3, 6), between(2, 4)]
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)]
  const side = (along, across, w, d) =>
    block('screen', x + along * cos + across * sin, z - along * sin + across * cos, w, d, 2.4, { yaw })
  return [side(0, -depth / 2, width, 0.2), side(-width / 2, 0, 0.2, depth), side(width / 2, 0, 0.2, depth)]
}

/** A level, a start and a goal in it, and the controls to play it with. */
export function randomCase(seed) {
  const roll = dice(seed)
  const { between, chance, pick } = roll
  const settings = randomSettings(roll)
  const isCar = settings.scheme === 'car'
  const size = between(14, 20) * (isCar ? 1.4 : 1)
  const somewhere = (margin = 1) => [0, 0].map(() => between(-size / 2 + margin, size / 2 - margin))
  const doorWidth = () =>
    isCar ? between(2.5, 4) : 2 * settings.radius + pick([between(0.15, 0.3), between(0.4, 1.5)])

  // What is under a floor cannot be clicked from above.
  const hasDeck = !isCar && settings.scheme !== 'click' && chance(0.35)
  // The game would let a body balance along the top of a wall, so none is low enough to step onto.
  const blocks = [floor(size + 1), ...pen('wall', 0, 0, size, size, hasDeck ? 6 : 3)]
  if (hasDeck) blocks.push(...mezzanine(roll, size, doorWidth()))
  if (chance(0.6)) blocks.push(...wallWithDoor(between(hasDeck ? 4.5 : -4, 5), size, somewhere(3)[0], doorWidth()))
  // Half-buried things would make ledges of every height.
  const slopes = blocks.filter(({ name }) => name === 'ramp' || name === 'stair')
  const isClear = ({ x, z, width, depth }) =>
    slopes.every((each) => touch(each, x, z).distance > Math.hypot(width, depth) / 2)
  if (chance(0.5)) blocks.push(...trap(roll, ...somewhere(3)).filter(isClear))
  for (let count = between(0, 8); count > 1; count--) {
    const top = pick([0.1, 0.8, 1.6, 2.4])
    const yaw = pick([0, between(0, 3)])
    blocks.push(...[block('crate', ...somewhere(), between(0.4, 3), between(0.4, 2), top, { yaw })].filter(isClear))
  }
  if (chance(0.5)) blocks.push(block('decal', ...somewhere(2), 3, 2, 0.01, { solid: false }))

  const wide = { ...settings, radius: isCar ? 1.2 : 0.6, step: 0 }
  const freeSpot = (y) => {
    for (;;) {
      const [x, z] = somewhere()
      const spot = [x, y, y > 0 ? -size / 2 + between(1, 2.4) : z]
      if (probe(blocks, wide, ...spot).walls.length === 0) return spot
    }
  }
  const deck = blocks.find(({ name }) => name === 'mezzanine')
  const [x, y, z] = freeSpot(hasDeck && chance(0.6) ? deck.top : 0)
  blocks.push(block('goal', x, z, 0.5, 0.5, y + 0.9, { bottom: y }))
  if (y === 0 && chance(0.15)) blocks.push(...pen('pen', x, z, between(2, 5), between(2, 5), hasDeck ? 6 : 2.4))
  return { blocks, settings: { ...settings, start: freeSpot(hasDeck && chance(0.3) ? deck.top : 0) } }
}
