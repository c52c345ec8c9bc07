import { Vector3 } from 'three'
import { surroundings } from '../../drivers/aim/body.ts'
import { Failure } from '../../drivers/failure.ts'
import { describeQuery, matchesOf, nameOf } from '../../drivers/find.ts'
import type { Run } from '../../drivers/run.ts'
import { figure, place, show } from '../../text/wording.ts'
import { apart } from '../route/grid.ts'
import type { Dead } from '../route/plan.ts'
import { isDrawn } from '../../world/drawn.ts'
import type { Hit } from '../../world/rays.ts'
import type { Destination } from './destination.ts'
import type { Teleport } from './teleports.ts'
import type { Walker } from './walker.ts'

/** What stopped the body. */
export interface Blocker {
  label: string
  position: Vector3
  /** Nothing stood in its way: it fell, or it slid or was carried back. */
  cause?: 'fall' | 'slide'
  /** No route has been logged since. */
  isNew?: boolean
}

export const UNSEEN = 'something that is not drawn'

/** Shares of the body's height, and of its radius to either side, at which it feels ahead. */
const LEVELS = [0.5, 0.3, 0.7, 0.95, 0.15, 0.05]
const LANES = [0, -0.5, 0.5, -0.95, 0.95]

/** The nearest drawn thing that a body at `feet` would meet within `far`, ground and ramps aside. */
export function feelAhead(walker: Walker, feet: Vector3, direction: Vector3, far: number): Hit | undefined {
  const { height, radius, slope } = walker.build
  const index = surroundings(walker.run)
  const left = new Vector3(direction.z, 0, -direction.x)
  let nearest: Hit | undefined
  for (const level of LEVELS) {
    for (const lane of LANES) {
      const from = feet.clone().addScaledVector(left, lane * radius)
      const hit = index.cast(from.setY(feet.y + level * height), direction, { far, bothSides: true })
      const isWall = hit && hit.normal.y < Math.cos(slope)
      if (isWall && hit.distance < (nearest?.distance ?? Infinity) - radius / 100) nearest = hit
    }
  }
  return nearest
}

export function progressOf(walker: Walker, destination: Destination): string {
  const { feet } = walker
  destination.redraw()
  return `at ${place(feet)}, ${figure(apart(feet, destination.outline.nearest(feet)))} away`
}

export function stuckError(walker: Walker, destination: Destination, { label, position, cause }: Blocker): Error {
  walker.run.measures.intent = { ...walker.run.measures.intent, blocker: { label, position } }
  const where = progressOf(walker, destination)
  if (cause === 'fall')
    return new Failure(
      'fell',
      `the body fell from its route near ${place(position)}, and has no way on from where it is, ${where}.`,
    )
  if (cause === 'slide')
    return new Failure('slid', `stuck ${where}: the body slides back, or is carried back, at ${place(position)}.`)
  const isNear = destination.gap(walker.feet) < destination.reach + 2 * walker.build.height
  const hint = ' If the game takes over as the body nears it, give walkTo an `until` or a larger `reach`.'
  return new Failure(
    'stuck',
    `stuck ${where}, against ${label} at ${place(position)}. The target is unreachable by any other way.${label === UNSEEN && isNear ? hint : ''}`,
    { subject: label },
  )
}

export function fallError(walker: Walker, destination: Destination, from: Vector3): Error {
  return new Failure(
    'fell',
    `the body fell from its route near ${place(from)}, and is falling still, ${progressOf(walker, destination)}.`,
  )
}

export function sentBackError({ from, to }: Teleport, times: number): Error {
  return new Failure(
    'sent-back',
    `the game has moved the body to ${place(to)} ${times} times, last from ${place(from)}. Give \`via\` points round what does that, or an \`until\` if it is the goal.`,
  )
}

/** A misspelt id is no error in itself, since a level may have no hazard or ladder. It may be why a walk has failed. */
export function idleOptionsOf(run: Run): string[] {
  return (['hazards', 'ladders'] as const).flatMap((option) => {
    const query = run.definition[option]
    const isIdle = query !== undefined && !matchesOf(run, query).some(isDrawn)
    return isIdle ? [`\`${option}\` is ${describeQuery(query)}, which picks nothing that is drawn`] : []
  })
}

export function hazardError(walker: Walker, destination: Destination, hazard: string, waited: number): Error {
  const where = progressOf(walker, destination)
  return new Failure('stuck', `stuck ${where}: in ${waited} s, ${hazard} never left time to get past.`, {
    subject: hazard,
  })
}

export function circlingError(walker: Walker, destination: Destination): Error {
  const where = progressOf(walker, destination)
  return new Failure(
    'circling',
    `stuck ${where}: the body moves, but gets no nearer. Is something carrying it, or \`reach\` too small?`,
  )
}

export function unreachableError(walker: Walker, destination: Destination, { nearest, exhausted }: Dead): Error {
  const { run, feet } = walker
  run.measures.intent = { target: destination.target.position.clone() }
  if (!nearest)
    return new Failure(
      'unreachable',
      `it is unreachable: there is no ground to walk on at ${place(feet)}, where the body is.`,
    )
  const gap = apart(nearest, destination.outline.nearest(nearest))
  const verdict = exhausted ? 'no route was found in as much ground as can be searched' : 'it is unreachable'
  const reason = reasonAt(walker, destination, nearest, gap)
  return new Failure(
    'unreachable',
    `${verdict}: the nearest that the body can get is ${place(nearest)}, ${figure(gap)} away, ${reason}`,
  )
}

function reasonAt(walker: Walker, destination: Destination, nearest: Vector3, gap: number): string {
  const { run, build } = walker
  const { box } = destination.outline
  const direction = box.getCenter(new Vector3()).sub(nearest).setY(0).normalize()
  const [above, below] = [box.min.y - nearest.y, nearest.y - box.max.y]
  const hit = feelAhead(walker, nearest, direction, Math.min(gap + build.radius, 4 * build.radius))
  const blocker = hit && !destination.owns(hit.part) && { label: nameOf(run, hit.object), position: hit.point }
  if (blocker) run.measures.intent.blocker = blocker
  const hazard = walker.hazards.nameNear(nearest.clone().addScaledVector(direction, build.radius), 2 * build.radius)
  if (hazard && !blocker) return `where ${hazard} is in the way.`
  const wall = blocker && `where ${blocker.label} is in the way`
  const jump = build.jump > 0 ? ` and jump onto ${figure(build.jump)}` : ''
  const body = `The body is taken to be ${figure(2 * build.radius)} wide, and to step over ${figure(build.step)}${jump}: see \`controls.walk\` and \`ignore\`.`
  if (!destination.isLevel(nearest)) {
    const level = above > 0 ? `${figure(above)} below it` : `${figure(below)} above it`
    return `and ${level}${wall ? `, ${wall}` : ''}. ${body}`
  }
  if (wall) return `${wall}. ${body}`
  if (gap > destination.reach) return `where the ground ends. ${body}`
  const eye = nearest.clone().setY(nearest.y + 0.9 * build.height)
  const screen = surroundings(run).cast(eye, box.getCenter(new Vector3()).sub(eye))
  if (!screen || destination.owns(screen.part)) return 'but it is not in sight from there.'
  run.measures.intent.blocker = { label: nameOf(run, screen.object), position: screen.point }
  return `where ${run.measures.intent.blocker.label} hides it.`
}

export function deadStick({ run, feet, inputs }: Walker, body: string): Failure {
  const hint = run.hands.isOnPhone ? 'does `controls.move` name another element' : 'does it need `touch: true`'
  const tried = `tilting ${show(inputs.stick)}, whichever way, does not move ${body}`
  return new Failure('dead-keys', `stuck at ${place(feet)}: ${tried}. Is the game paused or in a menu, or ${hint}?`)
}
