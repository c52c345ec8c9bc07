const TURN = 2 * Math.PI

/** A place on the ground plane, and a yaw. */
export interface Pose {
  x: number
  z: number
  yaw: number
}

/** From 0 to a full turn. A hair short of nothing is nothing. */
const arc = (angle: number) => (((angle + 0.05) % TURN) + TURN) % TURN

/**
 * The length of the shortest turn, straight line and turn from one pose to another.
 * https://en.wikipedia.org/wiki/Dubins_path
 */
export function dubinsLength(from: Pose, to: Pose, radius: number): number {
  let least = Infinity
  for (const first of [1, -1]) {
    for (const last of [1, -1]) {
      const x = to.x - last * radius * Math.cos(to.yaw) - (from.x - first * radius * Math.cos(from.yaw))
      const z = to.z + last * radius * Math.sin(to.yaw) - (from.z + first * radius * Math.sin(from.yaw))
      const crossing = first === last ? 0 : 2 * radius
      const straight = Math.sqrt(x * x + z * z - crossing ** 2)
      const yaw = Math.atan2(-x, -z) + first * Math.atan2(crossing, straight)
      const length = straight + radius * (arc(first * (yaw - from.yaw)) + arc(last * (to.yaw - yaw)))
      if (length < least) least = length
    }
  }
  return least
}
