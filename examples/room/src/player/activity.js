/** What the player's limbs are busy with: a draw, a swing, a kick, a drink. There is one at a time. */
let current

export const isBusy = () => current !== undefined

/** How far through the named activity the player is, from 0 to 1. It is 0 if they are not at it. */
export const phaseOf = (name) => (current?.name === name ? current.elapsed / current.seconds : 0)

/** Begins an activity, in place of any other. `land` is called `impact` seconds in, which by default is its end. */
export function begin(name, { seconds, impact = seconds }, land) {
  current = { name, seconds, impact, land, elapsed: 0 }
}

export function stopActivity() {
  current = undefined
}

export function updateActivity(dt) {
  const activity = current
  if (!activity) return
  activity.elapsed += dt
  if (activity.elapsed >= activity.seconds) current = undefined
  if (activity.elapsed < activity.impact) return
  activity.impact = Infinity
  activity.land()
}
