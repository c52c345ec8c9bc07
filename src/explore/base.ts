import type { Offer, Stray, Survey } from './protocol.ts'

/** A state of the game to which a run can return, and what is left to try there. */
export interface Base extends Stray, Survey {
  /** How many strays lie between it and the walkthrough. */
  depth: number
  level: number
  /** In a dialogue or a menu, the keys of what was on offer before it came up. */
  behindMenu?: Set<string>
  /** What is carried there. */
  load: string
  /** The offers that are left, with their ranks. */
  left: Map<Offer, number>
  /** The keys of those that have been followed up. */
  followed: Set<string>
  /** Whether each verb that needs something in the hand has done anything there. */
  hands: Map<string, boolean>
}

/** A stray either goes about the level, or does things. */
export type Mood = 'roam' | 'act'

export const moodOf = ({ sort }: Offer): Mood => (sort === 'verb' || sort === 'button' ? 'act' : 'roam')

export const needsLoad = ({ verb }: Offer): boolean => verb === 'throw' || verb === 'pour'

export const loadIn = (features: string[]): string => features.filter((each) => /^(carries|has) /.test(each)).join()
