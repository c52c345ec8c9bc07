import { finalFailure, type Failure } from '../../../drivers/failure.ts'
import type { Run } from '../../../drivers/run.ts'
import { framesOf, inFrame, isOurs, placeOfFrame } from '../../../drivers/stack.ts'
import { oneLine } from '../../../text/wording.ts'
import type { Memory } from './memory.ts'

const HINT = 'PLAYTHROUGH_BACKSTOP sets the seconds allowed.'
const GUESS = 'Is it an endless loop, or a chain of promises that never ends or keeps doubling?'
const MOST_FRAMES = 4

export function stuckPromise(seconds: number): Failure {
  return finalFailure(
    'hang',
    `Nothing has happened for ${seconds} s of real time: a promise that is being awaited never settles. Game time passes ` +
      `only in ticks, so wait for the game with game.tickUntil. ${HINT}`,
  )
}

export function stuckLoad(load: string, seconds: number): Failure {
  return finalFailure('hang', `The load of ${oneLine(load)} has not ended after ${seconds} s of real time.`)
}

export function silentRoute(url: string, seconds: number): Failure {
  const what = `The entry of \`routes\` for ${oneLine(url)} has not answered after ${seconds} s of real time.`
  const why = 'The clock stands still until it does, so it cannot wait for the game.'
  return finalFailure('hang', `${what} ${why} ${HINT}`, { subject: url })
}

export function endlessLoop(run: Run | undefined, stack: string, seconds: number): Failure {
  const what = `One callback ran for ${seconds} s of real time and was stopped. ${GUESS} ${HINT}`
  return finalFailure('endless-loop', what, whereStopped(run, stack))
}

/** `stack` is that of the callback which was stopped, if one was. */
export function outOfMemory(run: Run | undefined, { heap, buffers }: Memory, stack?: string): Failure {
  const gigabytes = (megabytes: number) => `${(megabytes / 1024).toFixed(1)} GB`
  const held = buffers > heap ? `${gigabytes(buffers)} in typed arrays` : `${gigabytes(heap)} of the heap`
  const what = `The game is running out of memory: it holds ${held}`
  if (stack === undefined) {
    const frames = run?.activity?.frames ?? []
    return finalFailure('runaway', `${what}. Does it keep what it makes in each frame?`, { frames })
  }
  return finalFailure(
    'runaway',
    `${what}, and one callback was stopped as it took more. ${GUESS}`,
    whereStopped(run, stack),
  )
}

function whereStopped(run: Run | undefined, stack: string) {
  const places = framesOf(run?.page.locateStack(stack) ?? stack).filter(
    (frame) => !isOurs(frame) && !/<anonymous>:|at async /.test(frame),
  )
  return {
    subject: places[0] && placeOfFrame(places[0]),
    details: places.slice(0, MOST_FRAMES).map(inFrame),
    frames: run?.activity?.frames ?? [],
  }
}
