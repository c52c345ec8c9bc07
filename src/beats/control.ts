// A player that lets go of the keys may miss a jump, and one that hurries may look for what has not loaded. A control run
// tells such failures of the player's own from the game's.

import type { Account } from '../disturb/disturbance.ts'
import type { Variant } from '../session/host.ts'
import type { BeatResult } from './results.ts'

/** A run as far as it got. */
export interface Tried {
  results: BeatResult[]
  account?: Account
}

export interface Control {
  variant: Variant
  /** Its verdict takes the place of the first run's. Otherwise it can only excuse that. */
  takesOver: boolean
}

/** Nothing that a player does excuses these. */
const FAULTS = new Set(
  [
    ['game-error', 'logged-error', 'not-finite', 'drawn-nan', 'shader', 'no-picture'],
    ['runaway', 'hang', 'endless-loop', 'worker-lost'],
  ].flat(),
)
/** A game that lets the player walk before its floor has loaded is at fault. */
const FALLS = new Set(['fell', 'endless-fall'])
/** These are excused only by their like. */
const DISTINCT = new Set(['stuck-key', 'dead-loop', 'endless-fall'])

/** The run that tells whether a failure is a finding, if that is in doubt. One that takes over may need one in turn. */
export function controlFor(variant: Variant, { results, account }: Tried): Control | undefined {
  const { disturbance } = variant
  const { failure } = results.at(-1)!
  if (!disturbance || !account?.timing || !failure || FAULTS.has(failure.kind)) return undefined
  const takesOver = account.timing.away === undefined
  if (takesOver && FALLS.has(failure.kind)) return undefined
  return {
    variant: { ...variant, disturbance: { ...disturbance, control: account.timing } },
    takesOver,
  }
}

/** Why the failure is no finding, if it is none. */
export function excuseOf(failed: Tried, control: Tried): string | undefined {
  const { kind } = failed.results.at(-1)!.failure!
  const other = control.results.slice(0, failed.results.length).at(-1)!.failure
  if (!other && hasFixedPlaces(failed, control))
    return 'undecided, since the beat that then failed gives the same pixels whatever the size of the window'
  if (!other || !control.account?.timing) return undefined
  const isAlike = kind === other.kind || !(DISTINCT.has(kind) || DISTINCT.has(other.kind))
  if (!isAlike) return undefined
  return `undecided, since the walkthrough also fails if the player only pauses there: ${other.reason.split('\n')[0]}`
}

function hasFixedPlaces(failed: Tried, control: Tried): boolean {
  const places = failed.account?.places?.at(-1) ?? []
  const undisturbed = control.account?.places?.[failed.results.length - 2] ?? []
  return places.length > 0 && places.every((place, index) => place === undisturbed[index])
}
