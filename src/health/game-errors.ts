import { Failure, finalFailure } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { inFrame, placeOfFrame } from '../drivers/stack.ts'
import type { UncaughtError } from '../page/page.ts'
import { isError, oneLine, show } from '../text/wording.ts'
import { isAllowed } from './allowed.ts'
import type { HealthCheck } from './check.ts'
import { gameFramesOf } from './game-frames.ts'

/** The game catches whatever it throws. */
export const gameErrors: HealthCheck = (run) => {
  run.events.on('fault', (fault) => {
    if (fault.kind === 'uncaught') judge(run, fault)
  })
}

function judge(run: Run, { error, during }: UncaughtError) {
  const text = isError(error) ? `${error.name}: ${error.message}` : show(error)
  if (isAllowed(run, text)) return run.page.remark(`allowed error: ${text}`)
  if (error instanceof Failure)
    throw finalFailure('misuse', `An error was never awaited. Is an await missing? ${error.reason}`)
  const frames = gameFramesOf(run, (error as Error | undefined)?.stack)
  throw finalFailure('game-error', `The game threw in ${during}: ${oneLine(text)}`, {
    subject: frames[0] && placeOfFrame(frames[0]),
    details: frames.map(inFrame),
  })
}
