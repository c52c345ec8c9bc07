// What the explorer asks of a worker, and what it hears back. All of it is plain data.

import type { RunHeading } from '../beats/results.ts'
import type { Trace } from '../beats/trace/trace.ts'
import type { Id } from '../drivers/target.ts'
import type { Variant } from '../session/host.ts'
import type { Listed } from '../sweep/protocol.ts'
import type { Mark, Place, Step } from './steps.ts'

/** What the walkthrough, played as it stands, shows of the game. */
export interface Study {
  /** Game seconds of the boot, and then of each beat. */
  seconds: number[]
  /** How much of each was a wait for its goal, after its last action. */
  waits: number[]
  /** Undefined for a game in which nothing walks or flies. */
  body?: {
    height: number
    lift: number
    flies: boolean
    isGrounded: boolean
    jumps: boolean
    runs: boolean
    /** It can go one way while it faces the other. */
    backs: boolean
  }
  /** Where the feet went, in the boot and then in each beat. */
  trails: Place[][]
  /** The walkthrough leaps, rides or climbs. */
  crosses: boolean
  verbs: string[]
  /** Whatever the log or the scene gave an id, any of which may turn up in an inventory. */
  ids: Id[]
  /** What the walkthrough goes to or does things to, and with which verbs. */
  acts: { verb: string; id: Id }[]
  /** The readings that change by themselves: a clock's, or the place of someone who wanders. */
  restless: string[]
  /** What the last goal reads off the page once the game is won, if that is in words. */
  victory?: Victory
}

/** Lines of evidence, with their figures left out but in `news`, which are those that the last goal's beat reworded. */
export interface Victory {
  lines: string[]
  news: string[]
}

/** Something to try, in a step or two. */
export interface Offer {
  /** The same wherever the same thing can be tried. */
  key: string
  /** The first four are ways about the level. */
  sort: 'ground' | 'wall' | 'edge' | 'visit' | 'verb' | 'button'
  steps: Step[]
  /** Lower ones are tried first. */
  rank: number
  at?: Place
  /** The side of the patch that a `ground` offer stands for. */
  span?: number
  /** Those of the ground or the wall, as a `Thing` has them, or of what lies below the edge. */
  kinds?: string[]
  verb?: string
  /** What it is done to: as a step names it, and as the report does. */
  mark?: Mark
  label?: string
}

/** What a player sees at one moment. */
export interface Survey {
  features: string[]
  offers: Offer[]
}

export interface LevelMap {
  png: Uint8Array
  width: number
  height: number
  /** The pixel of the world's origin, and the pixels to a unit. */
  origin: { x: number; y: number }
  scale: number
}

export interface Tour {
  study: Study
  /** After the boot, and then after each beat. `level` is a place in `maps`. */
  stops: (Survey & { level: number })[]
  maps: (LevelMap | undefined)[]
}

/** A drawn thing that the body met. */
export interface Thing {
  /** The same in every run. */
  key: string
  label: string
  /** Two things that share one of these are of a kind. */
  kinds: string[]
}

export interface Contact {
  thing: Thing
  at: Place
  isPassed: boolean
  /** It is flat, upright, wide, and as tall as the body. */
  isWall: boolean
}

/** A way to leave the walkthrough. */
export interface Stray {
  /** How many beats are played first. */
  after: number
  steps: Step[]
}

export interface Errand extends Stray {
  /** Tried in turn after the steps, until one changes the game. */
  offers?: Step[][]
  /** Seconds for which they are tried whatever they change, since the way there and back is long. */
  atLeast?: number
  /** The beginnings of changes that do not count, since the game answers anything with them. */
  dull?: string[]
  /** What follows: nothing, a look round, a walk back to the walkthrough, the rest of it, or the whole of it. */
  ending: 'stop' | 'survey' | 'back' | 'finish' | 'start over'
  /** If the offers change nothing, a walk back may stand for the rest of the walkthrough. */
  mayTurnBack?: boolean
  /** What an offer lets go may be picked up again, for the next. */
  mayUndo?: boolean
  /** In a realm that no earlier run has used. */
  isFresh?: boolean
  trace?: { heading: RunHeading; file: string }
}

/** A health check's failure. */
export interface Fault {
  kind: string
  subject?: string
  reason: string
  /** The beat in which it came, if that was after the steps. */
  beat?: string
}

/** The body has left the level. */
export interface Escape {
  from: Place
  /** The ground that it fell through, if it did not go over an edge. */
  through?: Thing
  reason: string
}

/** The rest of the walkthrough could not be played. */
export interface Defeat {
  /** The first beat that failed, which may be an earlier one that was played again. */
  root: { beat: string; kind: string; reason: string }
  /** The first of the rest that failed. */
  beat: string
  reason: string
  /** The body can move, or is wedged, but cannot get back to where the walkthrough goes. */
  isCutOff: boolean
  /** The health check that the beats fail by, if it is one that a menu could also fail: a dead loop, or nothing to see. */
  ailment?: string
  ground?: Thing
}

export interface PlayedStep {
  step: Step
  hasFailed: boolean
  /** The seconds after which the player gave it up. */
  cap?: number
  seconds: number
}

export interface TriedOffer {
  /** The places among the steps at which it began and ended. */
  from: number
  to: number
  /** It came off, or as good as. */
  isDone: boolean
  changes: string[]
  /** It let go of something. True if that was then picked up, and all was as before. */
  isUndone?: boolean
  /** The state that it led to, if that is another. */
  features?: string[]
  /** Where the feet then were. */
  at?: Place
}

export interface Outcome {
  seconds: number
  /** The errand's own first. */
  steps: PlayedStep[]
  tried: TriedOffer[]
  /** What the errand's own steps changed. */
  changes: string[]
  trail: Place[]
  /** Where the feet were after the steps. */
  at?: Place
  /** What has stopped the body. */
  contacts: Contact[]
  /** What the last step passed through. */
  passage?: Contact
  /** The definition's `lost` held. */
  isLost: boolean
  /** So many offers failed in a row that the rest were given up. */
  isStuck?: boolean
  /** The rest of the walkthrough was played, and reached its last goal. */
  isWon?: boolean
  /** The walk back arrived. */
  isBack?: boolean
  fault?: Fault
  escape?: Escape
  defeat?: Defeat
  survey?: Survey
  trace?: Trace
  /** Why the run says nothing about the game. */
  excuse?: string
}

export interface TourJob {
  playthrough: Listed
  variant: Variant
}

export interface ErrandJob extends TourJob {
  study: Study
  errand: Errand
}

export type Kind = 'error' | 'out-of-world' | 'through-wall' | 'trapped' | 'soft-lock'
