import type { Trace } from '../beats/trace/trace.ts'
import { figure, show } from '../text/wording.ts'
import type { Proof } from './judge.ts'
import type { Kind } from './protocol.ts'
import { codeOf, type Place } from './steps.ts'

export interface Finding {
  kind: Kind
  /** The beat after which the steps begin. 'boots' is before the first. */
  beat: string
  /** Lines of code for a beat. */
  steps: string[]
  /** What then goes wrong. */
  reason: string
  /** How to say that it is meant, where it may be. */
  hint?: string
  at?: Place
  /** The place in the maps of the level that it is in. */
  level: number
  repeat: string
  trace?: Trace
}

const FAIR = "If the player has lost fairly there, say so in the definition's `lost`."
const HINTS: Partial<Record<Kind, string>> = {
  'through-wall': "If it is meant to be walked through, pick it in the definition's `ignore`.",
  'out-of-world': FAIR,
  trapped: FAIR,
  'soft-lock': FAIR,
}
const ALLOWABLE = new Set(['game-error', 'logged-error', 'missing-file'])

const written = (at: Place) => `(${at.map(figure).join(', ')})`

/** `evidence` is why a wall should have held. */
export function wordsFor(proof: Proof, evidence?: string): Pick<Finding, 'kind' | 'steps' | 'reason' | 'hint' | 'at'> {
  const { sign, outcome } = proof
  const { kind, at } = sign
  const isAllowable = kind === 'error' && ALLOWABLE.has(outcome.fault?.kind ?? '')
  return {
    kind,
    steps: outcome.steps.map((played) => codeOf(played.step, played)),
    reason: reasonFor(proof, evidence),
    hint: isAllowable ? "If it does no harm, list it in the definition's `allowErrors`." : HINTS[kind],
    at,
  }
}

function reasonFor({ sign: { kind, at }, outcome: { fault, escape, defeat, passage } }: Proof, evidence?: string) {
  if (kind === 'through-wall') {
    const { label } = passage!.thing
    return `the body passes through ${label} at ${written(at!)}${evidence ? `, ${evidence}` : ''}`
  }
  if (fault) return fault.beat === undefined ? fault.reason : `${show(fault.beat)} fails: ${fault.reason}`
  if (escape) return escape.reason
  const { beat, reason, root, ground } = defeat!
  const cause = root.beat === beat ? '' : `\n${show(root.beat)} is undone, and cannot be done again: ${root.reason}`
  if (kind !== 'trapped') return `${show(beat)} fails: ${reason}${cause}`
  const on = ground?.label.startsWith('"') ? `, on ${ground.label}` : ''
  return `the body cannot get back from ${written(at!)}${on}, so ${show(beat)} fails`
}
