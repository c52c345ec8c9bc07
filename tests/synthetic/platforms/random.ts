import seedrandom from 'seedrandom'
import { Vector3 } from 'three'
import { goal, shuttling, slab } from './course.ts'

/** A body, and a course whose every gap it can clear with some to spare. */
export function randomCourse(seed) {
  const random = seedrandom(`course ${seed}.`)
  const between = (least, most) => least + (most - least) * random()
  const oneOf = (...choices) => choices[Math.floor(random() * choices.length)]
  const speed = between(4, 9)
  const rules = {
    camera: oneOf('fixed', 'orbit', 'first-person'),
    cameraYaw: oneOf(0, between(-3, 3)),
    scale: oneOf(1, 0.2, 25),
    radius: between(0.25, 0.5),
    height: between(1, 1.9),
    speed,
    ground: oneOf('instant', { rate: between(6, 20) }, { thrust: speed * between(4, 12), drag: between(5, 15) }),
    air: oneOf('instant', 'none', { rate: between(2, 8) }, { thrust: speed * between(1, 4), drag: oneOf(0, 0.3) }),
    fastDiagonals: oneOf(false, false, true),
    jump: between(1, 2.5),
    gravity: between(10, 32),
    variable: oneOf(false, true),
    fallGravity: oneOf(1, 1.5),
    coyote: oneOf(0, 0.1),
    support: oneOf('rim', 'middle'),
    inherits: oneOf(false, true),
    bob: oneOf(0, 0.04),
    rate: oneOf(0, 0, 60, 120),
  }
  const reachAt = (rise) =>
    speed *
    (Math.sqrt((2 * rules.jump) / rules.gravity) +
      Math.sqrt((2 * (rules.jump - rise)) / rules.gravity / rules.fallGravity))
  // A body that keeps its speed in the air needs room to land, and with a fixed camera has only eight ways.
  const isStiff = rules.air === 'none' || rules.air.thrust !== undefined
  const level = [slab('home', [0, 0, 0], [between(4, 7)])]
  let { at, width } = level[0]
  for (let i = 0; i < 5; i++) {
    const size = isStiff ? Math.max(between(2.5, 4), 0.45 * reachAt(0)) : between(1.5, 4)
    const rise = between(-0.8, 0.55) * rules.jump
    const way = new Vector3(0, 0, -1).applyAxisAngle(new Vector3(0, 1, 0), between(-1, 1))
    const across = (size + width) / 2 / Math.max(Math.abs(way.x), Math.abs(way.z))
    at = at
      .clone()
      .addScaledVector(way, across + between(0.25, 0.65) * reachAt(rise))
      .setY(at.y + rise)
    const travel =
      i % 2 === 1 && random() < 0.4
        ? oneOf(new Vector3(0, 0, -between(4, 8)), new Vector3(0, between(3, 6), 0))
        : undefined
    const path = travel && shuttling(travel.toArray(), between(6, 10), oneOf(0, 1), random())
    level.push(slab(travel ? 'mover' : 'island', at.toArray(), [size], { path }))
    if (travel) at = at.clone().add(travel)
    width = size
  }
  return { rules, level: [...level, goal(at.x, at.y, at.z)], fps: oneOf(30, 60, 144) }
}
