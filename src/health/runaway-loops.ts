import { finalFailure } from '../drivers/failure.ts'
import { inFrame, placeOfFrame } from '../drivers/stack.ts'
import { some } from '../text/wording.ts'
import type { HealthCheck } from './check.ts'
import { gameFramesOf } from './game-frames.ts'

/** No loop multiplies its callbacks. A browser's tab would freeze, so this cannot be allowed. */
export const runawayLoops: HealthCheck = (run) => {
  run.events.on('fault', (fault) => {
    if (fault.kind !== 'runaway') return
    const { apis, waiting, sites } = fault
    const frames = sites.map(({ stack }) => gameFramesOf(run, stack)).find((found) => found.length > 0) ?? []
    const what = `The game's callbacks keep doubling: ${waiting} are waiting, from ${some(apis, 2)}.`
    throw finalFailure('runaway', `${what} Does each ask for more than one other?`, {
      subject: frames[0] && placeOfFrame(frames[0]),
      details: frames.map(inFrame),
    })
  })
}
