import { Vector3 } from 'three'
import { indexScene } from '../../world/rays.ts'
import { nameOf } from '../find.ts'
import { bodyOf, type Located } from '../locate.ts'
import type { Intent } from '../measures.ts'
import type { Run } from '../run.ts'
import { some } from '../../text/wording.ts'
import { eyeOf, heightOf, isFirstPerson } from './body.ts'
import { boxOf, isPlace, marksOn } from './marks.ts'
import { aimsAt } from './sight.ts'
import { coverAt, lensOf, type Line } from './view.ts'

/** A place to aim through, and how far from it the aim may stray and yet meet the target. Or why there is none. */
export type Choice =
  | { mark: Vector3; margin: number }
  | { mark?: undefined; trouble: string; screen?: Intent['blocker'] }

/** Margins to try, widest first, as shares of the target's middle side. */
const MARGINS = [0.25, 0.1, 0.03]
/** The choice is made among at most this many marks that can be seen. */
const ENOUGH = 16
/** A target is aimed at in its middle unless that is more than this many heights of the body from its edge. */
const DEEPEST = 0.8

/** The middle of a small target, and on a long or tall one a place near the player, since reach runs out along it. */
export function heartOf(run: Run, target: Located): Vector3 {
  const box = boxOf(target)
  const inset = box.getSize(new Vector3()).multiplyScalar(0.5)
  inset.clampScalar(0, DEEPEST * heightOf(run))
  return box.expandByVector(inset.negate()).clampPoint(eyeOf(run), new Vector3())
}

/** Picks the part of the target to aim at: one that can be seen from the camera, well inside what can be. */
export function chooseMark(run: Run, target: Located, by: 'crosshair' | 'cursor'): Choice {
  const lens = lensOf(run)
  const glance = aimsAt(run, target)
  const body = by === 'cursor' && !isFirstPerson(run) ? bodyOf(run).object : undefined
  const avatar = body && body !== target.object && !isPlace(target) ? indexScene(body) : undefined
  const troubles = new Set<string>()
  let screen: Intent['blocker']

  function behindAvatar({ origin, direction }: Line, point: Vector3) {
    return avatar?.cast(origin, direction, { far: point.distanceTo(origin) }) !== undefined
  }

  function isSeen(mark: Vector3, strict: boolean): boolean {
    const line = lens.lineTo(mark)
    const { point, blocker } = glance(line, strict)
    if (blocker && !strict) {
      const label = nameOf(run, blocker.object)
      screen ??= { label, position: blocker.point }
      troubles.add(`behind ${label}`)
    }
    if (!point || (strict && behindAvatar(line, point))) return false
    if (by === 'crosshair') return true
    const pixel = lens.pixelOf(mark)
    const cover = pixel ? coverAt(run, pixel) : 'off the screen'
    if (cover) troubles.add(cover)
    return !cover
  }

  const sides = boxOf(target).getSize(new Vector3()).toArray()
  const side = Math.min(sides.toSorted((a, b) => a - b)[1] || Math.max(...sides), 2 * heightOf(run))

  function marginAt(mark: Vector3, strict: boolean): number {
    const { direction } = lens.lineTo(mark)
    const across = new Vector3(direction.z, 0, -direction.x)
    if (across.lengthSq() < 1e-9) across.set(1, 0, 0)
    const up = direction.clone().cross(across.normalize())
    const isClear = (share: number) =>
      [across, up].every((way) =>
        [1, -1].every((sign) => isSeen(mark.clone().addScaledVector(way, sign * share * side), strict)),
      )
    return side > 0 ? (MARGINS.find(isClear) ?? 0) : MARGINS[0]
  }

  function* marks(seen: Vector3[]) {
    if (!target.face) yield heartOf(run, target)
    for (const mark of marksOn(target)) if (seen.length < ENOUGH) yield mark
    // The middle of what shows, when that is a sliver.
    if (seen.length > 1) yield seen.reduce((sum, each) => sum.addScaledVector(each, 1 / seen.length), new Vector3())
  }

  for (const strict of [true, false]) {
    const seen: Vector3[] = []
    let best: { mark: Vector3; share: number } | undefined
    for (const mark of marks(seen)) {
      if (!isSeen(mark, strict)) continue
      seen.push(mark)
      const share = marginAt(mark, strict)
      if (!best || share > best.share) best = { mark, share }
      if (share === MARGINS[0]) break
    }
    if (best) return { mark: best.mark, margin: best.share * side }
  }
  if (troubles.size > 0) return { trouble: `it is ${some([...troubles], 3)}`, screen }
  return { trouble: target.face ? 'the face that was asked for is turned away' : 'it draws nothing to aim at' }
}
