import { isGone } from '../../drivers/aim/marks.ts'
import { Failure, isFinal } from '../../drivers/failure.ts'
import { bodyOf, type Located } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { show } from '../../text/wording.ts'
import { askUntil } from '../action.ts'
import { fly } from '../fly/index.ts'
import type { Player } from '../player.ts'
import { apart } from '../route/grid.ts'
import { loadRecast } from '../route/recast.ts'
import { idleOptionsOf, progressOf } from './blame.ts'
import { Destination } from './destination.ts'
import { Outline } from './outline.ts'

export interface WalkOptions {
  reach?: number
  via?: Located[]
  run?: boolean
  stop?: boolean
  /** Ends the walk as soon as it holds. */
  until?: () => unknown
}

/** Thrown out of the tick on which `until` holds. */
const ENDED = new Error('`until` holds')

/** From the body to the target's near side, along the ground plane: the distance that a walk compares with `reach`. */
export function gapTo(run: Run, target: Located): number {
  const { position } = bodyOf(run)
  return apart(position, new Outline(target).nearest(position))
}

/** Takes the body to within `reach` of the target's near side, with the target in sight. Runs inside an activity. */
export async function walk(player: Player, target: Located, options: WalkOptions = {}): Promise<void> {
  const { run } = player
  if (player.flier && options.run) throw new Error('`run` is asked for, but a body that flies has no `run` key.')
  if (player.flier) return fly(player.flier, target, options)
  const { reach = 1, via = [], run: runs = false, stop = true, until } = options
  if (until !== undefined && typeof until !== 'function')
    throw new Error(`\`until\` is a function, not ${show(until)}.`)
  const isOver = () => until && askUntil(run, until)
  if (isOver()) return
  if (typeof reach !== 'number' || !(reach >= 0)) throw new Error(`\`reach\` is a distance, not ${show(reach)}.`)
  const absent = [...via, target].find(isGone)
  if (absent) throw new Failure('target-gone', `${absent.label} is not drawn: the game has removed or hidden it.`)
  const { walker } = player
  if (runs && walker.inputs.run === undefined)
    throw new Error('`run` is asked for, but `controls.move` has no `run` key.')
  run.events.emit('approach', 'walk')
  walker.find()
  if (via.length === 0 && new Destination(run, target, reach, walker.build).holds(walker.feet)) return

  walker.terrain.recast = await loadRecast(run)
  let hasEnded = false
  walker.afterTick = () => {
    hasEnded ||= Boolean(isOver())
    // To let go in mid-leap would be to fall, unless the game has taken over.
    const isInFlight = walker.isCommitted && (walker.motion.speed > 0 || walker.motion.climb !== 0)
    if (hasEnded && !isInFlight) throw ENDED
  }
  try {
    await walker.setOff(runs)
    if (runs) walker.keys.hold('run', walker.inputs.run)
    for (const [i, next] of [...via, target].entries()) {
      const isLast = i === via.length
      const within = isLast ? reach : Math.max(reach, walker.build.radius)
      const destination = new Destination(run, next, within, walker.build)
      if (run.activity) run.activity.progress = () => progressOf(walker, destination)
      const leg = { stop: stop && isLast, onward: isLast ? undefined : (via[i + 1] ?? target).position }
      await walker.mover.travel(destination, leg)
    }
  } catch (thrown) {
    if (thrown instanceof Failure && !isFinal(thrown) && !run.ended)
      thrown.add({ details: [...(thrown.facts.details ?? []), ...idleOptionsOf(run)] })
    if (thrown !== ENDED) throw thrown
  } finally {
    walker.afterTick = undefined
    walker.release()
  }
}
