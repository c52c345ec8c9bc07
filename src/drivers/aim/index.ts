import type { Located } from '../locate.ts'
import type { Run } from '../run.ts'

export { sightTest } from './sight.ts'

/** Puts the crosshair or cursor on a visible part of the target. Runs inside an activity. */
export async function aim(_run: Run, _target: Located): Promise<void> {}
