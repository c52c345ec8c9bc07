import { finalFailure } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { framesOf, inFrame, placeOfFrame } from '../drivers/stack.ts'
import type { LoggedError } from '../page/page.ts'
import { oneLine } from '../text/wording.ts'
import { isAllowed } from './allowed.ts'
import type { HealthCheck } from './check.ts'
import { gameFramesOf } from './game-frames.ts'

const MOST_TEXT = 400
/** React says this only where a test's setup has set IS_REACT_ACT_ENVIRONMENT, and so never to a player. */
const ONLY_IN_TESTS = /not wrapped in act\(/

/** The game reports no error on its console. */
export const loggedErrors: HealthCheck = (run) => {
  let isStarting = true
  run.events.on('leave', () => (isStarting = true))
  run.events.on('ready', () => (isStarting = false))

  /** A game that `start` mounts shares the test's console. The test's own code runs between ticks. */
  function isGames({ shared, text }: LoggedError): boolean {
    if (!shared) return true
    return run.definition.start !== undefined && (isStarting || shared.isInTick) && !ONLY_IN_TESTS.test(text)
  }

  run.events.on('fault', (fault) => {
    if (fault.kind === 'logged-error' && isGames(fault) && !isOffline(fault)) judge(run, fault)
  })
}

/** A loader of three's says this of a model on another origin, which a player would get. That load is listed. */
function isOffline({ text, sites }: LoggedError): boolean {
  return (
    text === 'TypeError: Failed to fetch' && /\/loaders\/\w+Loader\.js/.test(framesOf(sites.at(-1)!.stack)[0] ?? '')
  )
}

function judge(run: Run, { method, text, sites }: LoggedError) {
  const excerpt = oneLine(text.length > MOST_TEXT ? `${text.slice(0, MOST_TEXT)}…` : text)
  if (isAllowed(run, text)) return run.page.remark(`allowed console.${method}: ${excerpt}`)
  const frames = sites.map(({ stack }) => gameFramesOf(run, stack)).find((found) => found.length > 0) ?? []
  throw finalFailure('logged-error', `The game called console.${method}: ${excerpt}`, {
    subject: frames[0] && placeOfFrame(frames[0]),
    details: [...frames.map(inFrame), 'If it does no harm, add a part of its text to `allowErrors`.'],
  })
}
