// Steers the body through the air, and says how it came down.

import type { Vector3 } from 'three'
import { figure, place } from '../../../text/wording.ts'
import { apart } from '../../route/grid.ts'
import type { Push } from '../footwork.ts'
import { pushInAir } from './flight.ts'
import { nameOf, type Leap } from './leaps.ts'
import type { Mishap } from './mishaps.ts'
import type { Pilot } from './pilot.ts'

/** Seconds that a flight may last beyond its arc. */
const OVERDUE = 2
/** A body that has not risen or sunk for so many seconds has landed. */
const AT_REST = 0.08

/** `push` is kept up until the body has left the ground. */
export async function fly(pilot: Pilot, leap: Leap, push: Push | undefined): Promise<Mishap | undefined> {
  const { walker, footwork, dt } = pilot
  const { run, build, keys, inputs, motion } = walker
  const { to, skill, arc, direction, gate } = leap
  const isDrop = arc.kind === 'drop'
  const level = isDrop ? leap.from.follow(leap.takeOff, run.time).y : walker.feet.y
  const began = run.time - (isDrop ? arc.timeDownTo(walker.feet.y - level) : 0)
  const planned = arc.timeDownTo(leap.aim.y - leap.takeOff.y)
  let end = planned
  let trace: Pilot['trace']
  let [apex, restedFor] = [0, 0]
  for (let time = run.time - began; time < planned + OVERDUE; time = run.time - began) {
    const { feet } = walker
    apex = Math.max(apex, feet.y - level)
    const aim = to.follow(leap.aim, began + end)
    const isPastTop = time > arc.apexAt || (motion.climb < 0 && apex > build.height / 10 && arc.kind !== 'double jump')
    const floor = to.at(run.time)
    const under = floor.nearest(feet, aim.y - build.height, aim.y + build.height) ?? aim
    const off = apart(under, feet) - floor.shape.lip
    const lift = (floor.follow(under, run.time + AT_REST).y - under.y) / AT_REST
    restedFor = isPastTop && Math.abs(motion.climb - lift) < build.height / 10 ? restedFor + dt : 0
    const isLevel = Math.abs(feet.y - under.y) < (restedFor > AT_REST ? build.step : build.height / 30)
    const hasLanded = isPastTop && isLevel && off <= (restedFor > AT_REST ? 1.5 * build.radius : 0)
    const isOver = hasLanded || restedFor > 2 * AT_REST || (isPastTop && feet.y < under.y - build.height / 2)
    if (isOver) {
      trace?.moves.splice(-Math.ceil((AT_REST + restedFor) / dt))
      if (trace && !leap.from.carrier && apex > 0.9 * arc.apex)
        skill.note('air', trace, build.radius / 4 + skill.stride / 2)
      return hasLanded ? undefined : missOf(leap, feet, under, apex)
    }

    // A ceiling, or a jump that came late, shows in the height.
    const sag = isPastTop ? arc.heightAt(time) - (feet.y - level) : 0
    end = Math.max(time, arc.timeDownTo(aim.y - level + sag))
    const offset = aim.sub(feet)
    const held = gate && { distance: offset.dot(direction) - gate.short, seconds: gate.time - time }
    const isUp = isDrop || apex > build.height / 200
    if (isUp) {
      pilot.floor = undefined
      trace ??= pilot.record()
      const outlook = { direction, offset, seconds: end - time, gate: held }
      push = pushInAir(skill, footwork.pushes(), pilot.velocity, outlook, build.radius, dt)
    }
    keys.hold('jump', arc.isPressed(time) ? inputs.jump : undefined)
    await pilot.move(push, isUp ? skill.air : skill.ground)
  }
  return `${nameOf(leap)} left the body in the air at ${place(walker.feet)}`
}

function missOf(leap: Leap, feet: Vector3, edge: Vector3, apex: number): Mishap {
  const { arc, direction, to } = leap
  const low = apex < 0.8 * arc.apex ? `, after rising only ${figure(apex)} of ${figure(arc.apex)}` : ''
  const way = edge.clone().sub(feet).setY(0)
  const by = figure(Math.max(0, way.length() - to.shape.lip))
  if (way.length() <= to.shape.lip) {
    const how = feet.y < edge.y ? `went through the ground at ${place(edge)}` : `ended on something at ${place(feet)}`
    return `${nameOf(leap)} ${how}${low}`
  }
  const along = way.normalize().dot(direction)
  const how = along > 0.3 ? 'fell short' : along < -0.3 ? 'overshot' : 'went wide'
  return `${nameOf(leap)} ${how} by ${by}${low}`
}
