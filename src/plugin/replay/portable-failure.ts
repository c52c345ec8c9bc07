import type { Outcome } from '../../beats/attempt.ts'
import type { Played } from '../../browser/protocol.ts'
import { inspect } from 'node-inspect-extracted'
import { usersFrames } from '../../drivers/stack.ts'

/** A game's objects hold each other, so Vitest gets an assertion's two values as text, and makes its diff of that. */
const asText = (value: unknown) =>
  typeof value === 'string' ? value : inspect(value, { depth: 4, compact: false, sorted: true })

/** An outcome as plain data, for its way to Node. */
export function portable({ result, failure }: Outcome): Played {
  if (!failure) return { result }
  const { name, actual, expected, showDiff } = failure as Error &
    Partial<Record<'actual' | 'expected' | 'showDiff', unknown>>
  const values = showDiff ? { actual: asText(actual), expected: asText(expected), showDiff } : {}
  const facts = { ...failure.facts, frames: usersFrames(failure.facts.frames) }
  return { result, failure: { facts, error: { name, ...values } } }
}
