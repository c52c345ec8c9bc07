import type { Faults } from './faults.ts'
import type { NotModelled } from './page.ts'

/** Enough to reach the game's own code through three and a library or two. */
const FRAMES = 50

/**
 * Every error that we throw at a game and Chromium would not goes through here. A game that catches one plays on as it
 * never would in a browser, so the page records it as a fault, caught or not.
 */
export function notModelled(faults: Faults, error: Error, allowedBy: NotModelled['allowedBy'] = 'allowErrors'): Error {
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = FRAMES
  const { stack = '' } = new Error()
  Error.stackTraceLimit = stackTraceLimit
  faults.add({ kind: 'not-modelled', name: error.name, message: error.message, stack, allowedBy })
  return error
}
