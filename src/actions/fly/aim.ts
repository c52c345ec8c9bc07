import { Vector3 } from 'three'
import { sightTest, type Aim } from '../../drivers/aim/index.ts'
import { boxOf } from '../../drivers/aim/marks.ts'
import type { Located } from '../../drivers/locate.ts'
import type { Flier } from './flier.ts'
import { fly } from './index.ts'

/** In radians: how near the nose has to be to a target of no size. */
const FINEST = 0.02
/** The share of the reach that it sets out to come within. */
const CLOSING = 0.6

/** An aircraft aims by flying at its target, until that is in reach, in sight and dead ahead. */
export async function aimAircraft(flier: Flier, target: Located, reach: number): Promise<Aim> {
  const { run, pilot } = flier
  const half = Math.min(...boxOf(target).getSize(new Vector3()).toArray()) / 2
  const middle = () => boxOf(target).getCenter(new Vector3())
  function isOn() {
    const way = middle().sub(flier.position)
    const isAhead = flier.speed > 0 && way.angleTo(flier.velocity) < Math.max(FINEST, half / 2 / way.length())
    return isAhead && way.length() - half <= reach && sightTest(run)(target)
  }

  flier.find()
  // To plan for the target itself could be to plan for the ground under it.
  if (!isOn() && reach < Infinity) await fly(flier, target, { reach: CLOSING * reach, isEnough: isOn })
  if (!isOn()) await fly(flier, target, { isEnough: isOn })
  const standing = { on: true, centred: true, off: 0, turning: false, trouble: () => '' }
  function track() {
    flier.observe()
    pilot.pointAt!(middle())
    return standing
  }
  return { ...standing, track }
}
