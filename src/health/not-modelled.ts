import { finalFailure } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { framesOf, inFrame, placeOfFrame, usersFrames } from '../drivers/stack.ts'
import type { NotModelled } from '../page/page.ts'
import { oneLine } from '../text/wording.ts'
import { isAllowed } from './allowed.ts'
import type { HealthCheck } from './check.ts'

const MOST_FRAMES = 3
/** A package, or a copy of three or of one of its addons among the game's files. */
const LIBRARY = /node_modules\/|[/( ]three(\.\w+)*\.js:|\/(jsm|examples\/js)\//

const WAYS_OUT: Record<Exclude<NotModelled['allowedBy'], 'nothing'>, string> = {
  readPixels:
    "If the game only decorates with what it reads, give its definition `readPixels: 'blank'`: it gets zeros.",
  allowErrors:
    "If the game plays as it should without that, add a part of this message to its definition's `allowErrors`.",
}

/** The game meets none of the errors that stand for what the page does not model, even if it would catch them. */
export const notModelled: HealthCheck = (run) => {
  run.events.on('fault', (fault) => {
    if (fault.kind === 'not-modelled') judge(run, fault)
  })
}

function judge(run: Run, { name, message, stack, allowedBy }: NotModelled) {
  const text = `${name}: ${message}`
  if (allowedBy === 'allowErrors' && isAllowed(run, text)) return run.page.remark(`allowed error: ${text}`)
  const all = usersFrames(framesOf(run.page.locateStack(stack)))
  const own = all.filter((frame) => !LIBRARY.test(frame))
  const frames = (own.length > 0 ? own : all).slice(0, MOST_FRAMES)
  throw finalFailure('not-modelled', `The game needs something that a playthrough lacks: ${oneLine(message)}`, {
    subject: frames[0] && placeOfFrame(frames[0]),
    details: [...frames.map(inFrame), ...(allowedBy === 'nothing' ? [] : [WAYS_OUT[allowedBy]])],
  })
}
