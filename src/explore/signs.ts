// What an outcome is a sign of, and which signs are of one bug.

import { withoutFigures } from './changes.ts'
import type { Kind, Outcome, Study } from './protocol.ts'
import { distance, type Place } from './steps.ts'

export interface Sign {
  kind: Kind
  /** Two signs of a kind that share one of these are of one bug. */
  marks: string[]
  at?: Place
}

/** In heights of the body: two traps this near are one. */
const ONE_TRAP = 2.5

const gistOf = (text: string) => withoutFigures(text.split('\n')[0])

/** A wall that was passed through is not among these, since one outcome cannot say whether it should have held. */
export function signOf({ fault, escape, defeat, isLost, excuse, at }: Outcome): Sign | undefined {
  if (fault) return { kind: 'error', marks: [`${fault.kind} ${fault.subject ?? gistOf(fault.reason)}`], at }
  if (isLost || excuse) return undefined
  if (escape) return { kind: 'out-of-world', marks: escape.through?.kinds ?? ['over an edge'], at: escape.from }
  if (!defeat) return undefined
  if (defeat.ailment) return { kind: 'error', marks: [defeat.ailment], at }
  if (defeat.isCutOff) return { kind: 'trapped', marks: defeat.ground?.kinds ?? [], at }
  return { kind: 'soft-lock', marks: [defeat.root.beat, gistOf(defeat.reason)], at }
}

export function passageOf({ passage, steps }: Outcome): Sign | undefined {
  if (!passage) return undefined
  const isBackward = (steps.at(-1)!.step[2] as { backward?: true } | undefined)?.backward
  return { kind: 'through-wall', marks: [passage.thing.key, ...(isBackward ? ['backward'] : [])], at: passage.at }
}

export function isSameBug(a: Sign, b: Sign | undefined, { body }: Study): boolean {
  if (a.kind !== b?.kind) return false
  const isAlike = a.marks.some((mark) => b.marks.includes(mark))
  if (a.kind !== 'trapped' || !a.at || !b.at) return isAlike
  const isLevel = Math.abs(a.at[1] - b.at[1]) < body!.height / 2
  return (isAlike && isLevel) || distance(a.at, b.at) < ONE_TRAP * body!.height
}

/** Two playthroughs may be of different levels, so all but an error must also be in one place. */
export function isSameElsewhere(a: Sign, b: Sign, { body }: Study): boolean {
  const isNear = a.at && b.at && body ? distance(a.at, b.at) < ONE_TRAP * body.height : a.at === b.at
  return a.kind === b.kind && a.marks.some((mark) => b.marks.includes(mark)) && (a.kind === 'error' || isNear)
}
