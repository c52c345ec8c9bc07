import { finalFailure } from '../drivers/failure.ts'
import { bodyFinder, moveInputsOf } from './body.ts'
import type { HealthCheck } from './check.ts'
import { StrafeTally } from './mirrored/strafing.ts'
import { TiltTally } from './mirrored/tilting.ts'
import { TurnTally } from './mirrored/turning.ts'

/**
 * The keys go the way that they are named. A walk measures the keys and arrives either way, so this watches what they
 * do. It judges the whole run, and says nothing where they sometimes go the right way, as under a spell of confusion.
 */
export const mirroredControls: HealthCheck = (run) => {
  const inputs = moveInputsOf(run)
  const findBody = bodyFinder(run)
  const tallies = [new StrafeTally(run, inputs), new TurnTally(run, inputs), new TiltTally(run, inputs)]
  run.events.on('tick', () => {
    const body = findBody()
    for (const tally of tallies) tally.afterTick(body?.object)
  })
  return {
    atEnd() {
      const [first, ...others] = tallies.flatMap((tally) => tally.faults())
      if (first === undefined) return
      throw finalFailure('mirrored-controls', `the controls are mirrored: ${[first, ...others].join(', and ')}`, {
        details: inputs.stick
          ? []
          : ['If the game is meant to be so, name each key in `controls.move` for the way that it goes.'],
      })
    },
  }
}
