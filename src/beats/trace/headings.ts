import type { Footstep } from './track.ts'

const QUARTER_TURNS = [0, 0.5, 1, 1.5].map((halves) => halves * Math.PI)
/** In radians, and in world units. Less than this is rounding. */
const TINY = 1e-3

/** Which way the player faces at each footstep, in radians from +x towards +z. */
export function headingsOf(footsteps: Footstep[]): number[] {
  const travels = travelsOf(footsteps)
  if (turns(footsteps.map(({ bodyYaw }) => bodyYaw))) {
    const front = frontOf(footsteps, travels)
    return footsteps.map(({ bodyYaw }) => bodyYaw! + front)
  }
  // The body is a capsule or a ball. It faces where the camera looks, if the player steers that.
  const views = footsteps.map(({ camera }) => camera.yaw)
  const [start] = footsteps
  const isCameraCarried = footsteps.some(({ camera }) => distanceBetween(camera, start.camera) > TINY)
  const isBodyTheCamera = footsteps.every((footstep) => distanceBetween(footstep, footstep.camera) < TINY)
  if (isBodyTheCamera || (isCameraCarried && turns(views))) return views

  let latest = travels.find((travel) => travel !== undefined) ?? views[0]
  return travels.map((travel) => (latest = travel ?? latest))
}

type Place = { x: number; z: number }

const distanceBetween = (a: Place, b: Place) => Math.hypot(a.x - b.x, a.z - b.z)

function turns(yaws: (number | undefined)[]): boolean {
  return !yaws.includes(undefined) && yaws.some((yaw) => Math.abs(yaw! - yaws[0]!) > TINY)
}

/** The direction in which the body came to each footstep, if it moved. */
function travelsOf(footsteps: Footstep[]): (number | undefined)[] {
  return footsteps.map((to, index) => {
    const from = footsteps[index - 1]
    return from && distanceBetween(from, to) > TINY ? Math.atan2(to.z - from.z, to.x - from.x) : undefined
  })
}

/** Models are made facing along any of their axes. The front is the side that mostly went first. */
function frontOf(footsteps: Footstep[], travels: (number | undefined)[]): number {
  const hasMoved = travels.some((travel) => travel !== undefined)
  const hints = hasMoved ? travels : footsteps.map(({ camera }) => camera.yaw)
  const agreements = QUARTER_TURNS.map((front) => {
    let agreement = 0
    for (const [index, hint] of hints.entries()) {
      if (hint !== undefined) agreement += Math.cos(footsteps[index].bodyYaw! + front - hint)
    }
    return agreement
  })
  return QUARTER_TURNS[agreements.indexOf(Math.max(...agreements))]
}
