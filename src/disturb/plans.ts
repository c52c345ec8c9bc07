import { didYouMean, show, some } from '../text/wording.ts'
import type { Disturbance, DisturbancePlan } from './disturbance.ts'

// The main process needs these names, and must not load three with the disturbances themselves.
export const TIMED = ['blur', 'hidden', 'stall', 'resize', 'context-loss'] as const
export const NAMES: Disturbance[] = [...TIMED, 'retina', 'azerty', 'slow-loads']

export interface AskedDisturbances {
  names: Disturbance[]
  /** The one beat in which the timed ones are to strike. */
  beat?: string
}

/** 'all' or 'blur,retina'. `source` names the flag or variable in an error. */
export function parseDisturbances(text: string, source: string): Disturbance[] {
  // PowerShell takes `blur,retina` for a list, and passes it on with spaces.
  const items = text.trim().split(/\s*,\s*|\s+/)
  const unknown = items.find((item) => item !== 'all' && !NAMES.some((name) => name === item))
  if (unknown === undefined) return NAMES.filter((name) => items.includes(name) || items.includes('all'))
  throw new Error(
    `${source}: there is no disturbance ${show(unknown)}.${didYouMean(unknown, NAMES)} Write all, or any of ${NAMES.join(', ')}.`,
  )
}

/** A run for each disturbance, and for each beat if it is timed. */
export function plansFor({ names, beat }: AskedDisturbances, beats: string[]): DisturbancePlan[] {
  if (names.length > 0 && beat !== undefined && !beats.includes(beat))
    throw new Error(`There is no beat ${show(beat)} to disturb. The beats are ${some(beats.map(show), 20)}.`)
  const struck = beat === undefined ? beats : [beat]
  return names.flatMap((name): DisturbancePlan[] =>
    TIMED.some((timed) => timed === name) ? struck.map((one) => ({ name, beat: one })) : [{ name }],
  )
}

/** 'retina', or 'blur in "opens the door"'. */
export const titleOf = ({ name, beat }: DisturbancePlan): string =>
  beat === undefined ? name : `${name} in ${show(beat)}`
