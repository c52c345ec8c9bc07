import type { Vector3 } from 'three'
import type { Located } from '../locate.ts'
import type { Run } from '../run.ts'
import { chooseMark, type Choice } from './choice.ts'
import { isGone } from './marks.ts'

/** How an aim stands on this tick. */
export interface Standing {
  /** The crosshair or cursor is on the target. */
  on: boolean
  /** It is as near to its mark as it needs to be. */
  centred: boolean
  /** How far it has to go, in any unit: an aim has stalled when this stops falling. */
  off: number
  /** What is amiss, as a clause. */
  trouble(): string
  /** The view has turned the target's way, whether or not it tilts to meet it. */
  faces?: boolean
  /** The view has not gone where it was sent, as against the target being hidden. */
  turning?: boolean
}

/** Called once a tick. Queues the input that keeps the aim on its target. `roughly` allows the answer to be stale. */
export type Tracker = (roughly?: boolean) => Standing

export const amiss = (trouble: string): Standing => ({
  on: false,
  centred: false,
  off: Infinity,
  trouble: () => trouble,
})

/** Choosing casts many rays, so a mark that has been lost is chosen afresh no oftener than this. */
const RECHOOSE = '100ms'

/** Holds a mark on the target as that moves. Pass `lost` when the aim is on the mark but not on the target. */
export function markKeeper(run: Run, target: Located, by: 'crosshair' | 'cursor'): (lost: boolean) => Choice {
  const wait = run.ticksIn(RECHOOSE)
  let choice: Choice | undefined
  let chosenAt = 0
  return (lost) => {
    if (isGone(target)) return { trouble: 'the game has hidden or removed it' }
    const { position } = target
    if (!choice || ((lost || !choice.mark) && run.frame - chosenAt >= wait)) {
      choice = chooseMark(run, target, by)
      choice.mark?.sub(position)
      chosenAt = run.frame
      const blocker = choice.mark ? undefined : choice.screen
      if (blocker?.label !== run.measures.intent.blocker?.label)
        run.measures.intent = { ...run.measures.intent, blocker }
    }
    return choice.mark ? { mark: choice.mark.clone().add(position), margin: choice.margin } : choice
  }
}

/** A ray needs the whole scene indexed, so one is cast only this often unless something that it depends on moves. */
const RECAST = '250ms'

/** Makes a function that keeps the answer of `cast` for as long as `inputs` stay the same, up to that limit. */
export function sparing<T>(run: Run): (inputs: Vector3[], cast: () => T) => T {
  const wait = run.ticksIn(RECAST)
  let last: { inputs: Vector3[]; frame: number; answer: T } | undefined
  return (inputs, cast) => {
    const isSame = inputs.every((input, i) => last?.inputs[i]?.equals(input))
    if (!last || !isSame || run.frame - last.frame >= wait) {
      last = { inputs: inputs.map((input) => input.clone()), frame: run.frame, answer: cast() }
    }
    return last.answer
  }
}
