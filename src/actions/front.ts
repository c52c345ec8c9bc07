import { Vector3 } from 'three'
import { wrap, yawOf } from '../drivers/aim/angles.ts'
import { isFirstPerson, yawOfBody } from '../drivers/aim/body.ts'
import { heartOf } from '../drivers/aim/choice.ts'
import { lookOf } from '../drivers/aim/look.ts'
import { anglesOfView } from '../drivers/aim/view.ts'
import { moveOf } from '../drivers/controls.ts'
import { bodyOf, type Located } from '../drivers/locate.ts'
import type { Player } from './player.ts'

const QUARTER = Math.PI / 2
/** Radians within which a body faces something. */
const FACING = 0.35

/** Learns, during a walk, which side of a third-person body is its front. */
export async function watchFront<T>({ run, walkedBySide: sides }: Player, walking: () => Promise<T>): Promise<T> {
  if (isFirstPerson(run)) return walking()
  let last = bodyOf(run).position
  function watch() {
    const { position } = bodyOf(run)
    const step = position.clone().sub(last).setY(0)
    sides[Math.round(wrap(yawOf(step) - yawOfBody(run)) / QUARTER) & 3] += step.length()
    last = position
  }
  const stopWatching = run.events.on('tick', watch)
  return walking().finally(stopWatching)
}

/**
 * Many a third-person body turns only as it walks, whatever the camera does. If it does not face the target, this
 * takes a step that way, by the keys that point there on the screen. Returns whether it did.
 */
export async function turnBodyTo({ run, walkedBySide: sides }: Player, target: Located): Promise<boolean> {
  const move = moveOf(run.definition.controls)
  if (move === 'click' || !('left' in move) || 'up' in move || lookOf(run).kind === 'turn' || isFirstPerson(run))
    return false
  const heart = heartOf(run, target)
  const way = () => yawOf(heart.clone().sub(bodyOf(run).position))
  const known = Math.max(...sides) > 0
  const off = () => Math.abs(wrap(way() - yawOfBody(run) - QUARTER * sides.indexOf(Math.max(...sides))))
  if (known && off() < FACING) return false

  const onScreen = new Vector3(0, 0, -1).applyAxisAngle(new Vector3(0, 1, 0), way() - anglesOfView(run)[0])
  const keys = [
    Math.abs(onScreen.z) > 0.38 ? (onScreen.z < 0 ? move.forward : move.back) : undefined,
    Math.abs(onScreen.x) > 0.38 ? (onScreen.x < 0 ? move.left : move.right) : undefined,
  ].filter((key) => key !== undefined)
  for (const key of keys) run.hands.down(key)
  let yaw = yawOfBody(run)
  const began = run.frame
  function hasStopped() {
    const before = yaw
    yaw = yawOfBody(run)
    return Math.abs(wrap(before - yaw)) * run.fps < 1 && run.frame > began + 1
  }
  await run.until(() => hasStopped() || (known && off() < FACING), { atMost: '400ms' })
  for (const key of keys) run.hands.up(key)
  await run.step()
  return true
}
