import { Vector3 } from 'three'
import { during } from '../drivers/activity.ts'
import { eyeOf, heightOf, isFirstPerson, surroundings } from '../drivers/aim/body.ts'
import { heartOf } from '../drivers/aim/choice.ts'
import { sightTest, takeAim, type Aim } from '../drivers/aim/index.ts'
import { lookOf } from '../drivers/aim/look.ts'
import { boxOf, isGone } from '../drivers/aim/marks.ts'
import type { Input } from '../drivers/controls.ts'
import { Failure } from '../drivers/failure.ts'
import { bodyOf, locate, type Located } from '../drivers/locate.ts'
import type { Run } from '../drivers/run.ts'
import { settle } from '../drivers/waits.ts'
import { figure, place } from '../text/wording.ts'
import { attempt, remark } from './action.ts'
import { isMouse, paceOf } from './bindings.ts'
import { aimAircraft } from './fly/aim.ts'
import { watchFront } from './front.ts'
import type { Player } from './player.ts'
import { gapTo, walk } from './walk/index.ts'

/** Other places to try, when the target cannot be aimed at from the first. */
const MOST_STANDS = 3
/** Times to close in again on a target that left reach while the player aimed. */
const MOST_CHASES = 4
const DIRECTIONS = 12
const DOWN = new Vector3(0, -1, 0)

/** Walks to within `reach` of the target and aims at it, from another side if need be. `input` is what will be pressed. */
export async function approach(player: Player, target: Located, reach: number, input: Input): Promise<Aim> {
  const { run } = player
  if (player.flier?.pilot.pointAt && lookOf(run).kind === 'turn') return aimAircraft(player.flier, target, reach)
  const tried: Vector3[] = []
  const troubles: string[] = []
  for (let aim = await closeIn(player, target, reach); ; aim = await aimAt(run, target)) {
    if (aim.on) return aim
    const willDo = isNearEnough(run, target, aim, input)
    tried.push(bodyOf(run).position)
    troubles.push(`from ${place(tried.at(-1)!)} ${aim.trouble()}`)
    // Only a crosshair that is blocked gains by a step: a camera that circles its body cannot look far up from anywhere.
    const isBlocked = lookOf(run).kind === 'pointer-lock' && !aim.turning
    const mayHelp = !isGone(target) && (!willDo || isBlocked) && tried.length <= MOST_STANDS
    if (mayHelp && (reach < Infinity || walksByClick(run)) && (await stepAside(player, target, reach, tried))) continue
    if (!willDo) throw new Failure('cannot-aim', `cannot aim at it: ${troubles.join('; ')}`)
    remark(run, `${target.label} is before the body, though from the camera ${aim.trouble()}`)
    return aim
  }
}

/** A game that shows its body often goes by what is before that, and not by a crosshair or a cursor. */
function isNearEnough(run: Run, target: Located, { faces }: Aim, input: Input): boolean {
  const pointsAtIt = lookOf(run).kind === 'pointer-lock' ? faces : !isMouse(input)
  return Boolean(pointsAtIt) && !isGone(target) && !isFirstPerson(run) && sightTest(run)(target)
}

/** Where the game walks its body to what is clicked, a player still has to bring that onto the screen. */
const walksByClick = ({ definition }: Run) => definition.controls?.move === 'click' && definition.body !== undefined

const aimAt = (run: Run, target: Located) => during(run, `aim at ${target.label}`, () => takeAim(run, target))

export async function goNear(player: Player, target: Located, reach: number) {
  const { run } = player
  lookOf(run).release()
  await during(run, `${player.flier ? 'fly' : 'walk'} to ${target.label}`, () =>
    watchFront(player, () => walk(player, target, { reach })),
  )
  await settle(run)
}

async function closeIn(player: Player, target: Located, reach: number): Promise<Aim> {
  const { run } = player
  if (reach === Infinity || isGone(target)) return aimAt(run, target)
  await goNear(player, target, reach)
  for (let chase = 1; ; chase++) {
    const from = target.position.clone()
    const aim = await aimAt(run, target)
    const drift = target.position.distanceTo(from)
    if (drift <= 0.1 * reach || isGone(target) || gapTo(run, target) <= reach) return aim
    if (chase > MOST_CHASES) {
      remark(run, `${target.label} keeps leaving reach, and is ${figure(gapTo(run, target))} away`)
      return aim
    }
    await goNear(player, target, Math.max(reach - drift, 0.6 * reach))
  }
}

/** Walks to the nearest new place, within reach of the target, from which it can be seen. False if there is none. */
async function stepAside(player: Player, target: Located, reach: number, tried: Vector3[]): Promise<boolean> {
  const { run } = player
  const pace = paceOf(run)
  const range = reach < Infinity ? reach : 2 * pace
  const isNew = (stand: Vector3) => tried.every((old) => Math.hypot(old.x - stand.x, old.z - stand.z) > 0.5 * pace)
  const stands = standsAround(run, target, [0.8 * range, 0.45 * range]).filter(isNew)
  for (const stand of stands.slice(0, MOST_STANDS)) {
    remark(run, `step to ${place(stand)}, to aim at ${target.label}`)
    if (await tryWalk(player, locate(run, stand), 0.2 * Math.min(range, pace))) return true
  }
  return false
}

/** Places on the ground at these distances from the target's edge, with the target in sight. Nearest first. */
export function standsAround(run: Run, target: Located, distances: number[]): Vector3[] {
  const heart = heartOf(run, target)
  const box = boxOf(target)
  const eye = eyeOf(run)
  const height = heightOf(run)
  const inSight = sightTest(run)
  const stands: Vector3[] = []
  for (let i = 0; i < DIRECTIONS; i++) {
    const angle = Math.atan2(eye.x - heart.x, eye.z - heart.z) + (2 * Math.PI * i) / DIRECTIONS
    const outward = new Vector3(Math.sin(angle), 0, Math.cos(angle))
    const edge = box.clampPoint(heart.clone().addScaledVector(outward, 2 * height), new Vector3()).setY(eye.y)
    for (const distance of distances) {
      const from = edge.clone().addScaledVector(outward, distance)
      const ground = surroundings(run).cast(from, DOWN, { far: 1.6 * height })
      if (ground && ground.distance > 0.6 * height && inSight(target, from)) stands.push(ground.point)
    }
  }
  return stands.sort((a, b) => a.distanceTo(eye) - b.distanceTo(eye))
}

export const tryWalk = (player: Player, target: Located, reach: number): Promise<boolean> =>
  attempt(player.run, () => goNear(player, target, reach))
