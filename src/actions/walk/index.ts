import type { Located } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'

export interface WalkOptions {
  reach?: number
  via?: Located[]
  run?: boolean
  stop?: boolean
}

/** Takes the body to within `reach` of the target's near side, with the target in sight. Runs inside an activity. */
export async function walk(_run: Run, target: Located, _options: WalkOptions = {}): Promise<void> {
  throw new Error(`cannot walk to ${target.label} yet`)
}
