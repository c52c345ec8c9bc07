import { isGone } from '../../drivers/aim/marks.ts'
import { Failure } from '../../drivers/failure.ts'
import type { Located } from '../../drivers/locate.ts'
import { figure, place } from '../../text/wording.ts'
import { askUntil } from '../action.ts'
import type { Flier } from './flier.ts'
import { Goal, type GoalOptions } from './goal.ts'

export interface FlyOptions extends GoalOptions {
  /** Flown by in turn, each to within `reach`. */
  via?: Located[]
  /** Whether a body that can stop does so at the end. */
  stop?: boolean
  /** Ends the flight as soon as it holds. */
  until?: () => unknown
  /** The same for a condition of our own, which proves nothing. */
  isEnough?: () => boolean
}

/** Thrown out of the tick on which the flight is to end early. */
const ENDED = new Error('the flight is over')

/** In seconds. */
const FROZEN = 0.5

/** Takes the body to the target, or through it. Runs inside an activity. */
export async function fly(flier: Flier, target: Located, options: FlyOptions): Promise<void> {
  const { run } = flier
  const { reach, through, via = [], stop = true, until, isEnough } = options
  const isOver = () => (until && askUntil(run, until)) || isEnough?.()
  if (isOver()) return
  const absent = [...via, target].find(isGone)
  if (absent) throw new Failure('target-gone', `${absent.label} is not drawn: the game has removed or hidden it.`)
  run.events.emit('approach', 'walk')
  flier.afterTick = () => {
    // A game may freeze the body, or take it to the next level, a little short of the target's middle.
    const isOutOfHand = flier.stillFor >= FROZEN || flier.resets.length > 0
    if (isOver() || (isOutOfHand && run.isGoalMet?.())) throw ENDED
  }
  try {
    for (const next of [...via, target]) {
      flier.find()
      const goal = new Goal(flier, next, { reach, through: through && next === target })
      if (goal.isReached) continue
      flier.setOff(goal)
      run.measures.intent = { target: goal.middle.clone() }
      if (run.activity) run.activity.progress = () => progressOf(flier, goal)
      await flier.pilot.fly(goal, { stop: stop && next === target })
    }
  } catch (thrown) {
    const { trouble } = flier.pilot
    if (thrown instanceof Failure && !thrown.facts.isFinal && trouble)
      thrown.add({ details: [...(thrown.facts.details ?? []), `Also, ${trouble}.`] })
    if (thrown !== ENDED) throw thrown
  } finally {
    flier.afterTick = undefined
    flier.hold([])
  }
}

function progressOf({ position, speed, pilot }: Flier, goal: Goal): string {
  const own = `${figure(goal.gapFrom(position))} away, at ${place(position)}, going ${figure(speed)} a second`
  const theirs = goal.velocity.length()
  return [own, theirs > 0 && `${goal.label} is going ${figure(theirs)}`, pilot.trouble].filter(Boolean).join('; ')
}
