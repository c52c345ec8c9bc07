import { perform } from '../drivers/activity.ts'
import type { Run } from '../drivers/run.ts'
import type { Health } from '../health/index.ts'

/** Long enough for a win to bring up its credits. */
const LENGTH = '2s'

/** Lets go of the controls and runs on after the last beat, under the health checks alone. Then they give their verdicts. */
export async function playEpilogue(run: Run, health: Health): Promise<void> {
  if (run.closed) return health.atEnd()
  await perform(run, { call: 'after the last beat' }, async () => {
    run.hands.letGo()
    // A game may end by sending the player to another site.
    await run.until(() => run.page.navigation, { atMost: LENGTH })
  })
  await health.atEnd()
}
