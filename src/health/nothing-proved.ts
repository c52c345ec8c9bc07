import { finalFailure } from '../drivers/failure.ts'
import type { HealthCheck } from './check.ts'

/** A proof follows the last verb. A verb shows only that input was given, and a game with a dead key takes that too. */
export const nothingProved: HealthCheck = (run) => {
  let unproved: string | undefined
  // What the player does to get back into the game is no part of the walkthrough.
  run.events.on('verb', (call) => run.isInInterlude || (unproved = call))
  run.events.on('proof', () => run.isInInterlude || (unproved = undefined))
  return {
    atEnd() {
      if (unproved === undefined) return
      throw finalFailure('nothing-proved', `nothing proves that the last verb, ${unproved}, had any effect`, {
        details: [
          'Give its beat an `achieves`, or follow it with `expect`, `check` or `game.tickUntil`, or give it an `until`.',
        ],
      })
    },
  }
}
