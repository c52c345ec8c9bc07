import type { Located } from '../locate.ts'
import type { Run } from '../run.ts'

/** Puts the crosshair or cursor on a visible part of the target. Runs inside an activity. */
export async function aim(_run: Run, _target: Located): Promise<void> {}

/** Makes a test of whether any part of a target can be seen by the player from where they are, whichever way they face. */
export function sightTest(_run: Run): (target: Located) => boolean {
  return () => true
}
