import type { Disturbance } from '../disturb/disturbance.ts'
import type { Bypass } from '../drivers/events.ts'

/** The boot or one beat, as plain data. */
export interface BeatResult {
  name: string
  state: 'passed' | 'failed'
  /** Game seconds since boot began. */
  from: number
  to: number
  /** The ways past the input path that it took. */
  bypasses: Bypass[]
  /** It passed, but no proof followed its last verb. */
  unproved?: true
  /** What is no failure and yet worth knowing, such as a font that did not load. Each stands once in a run. */
  notices?: string[]
  failure?: {
    /** With `subject` and `place`, this tells one bug from another. */
    kind: string
    subject?: string
    /** Why, in a line or a few. */
    reason: string
    /** The reason, and then the log, the failed loads and the like. */
    message: string
    /** The user's line: 'file:line'. */
    place?: string
  }
}

/** One run of a playthrough. */
export interface RunHeading {
  name: string
  seed: string
  fps: number
  build?: string
  /** `beat` is the one in which a timed disturbance strikes. */
  disturbance?: { name: Disturbance; beat?: string }
  /** Whether `playthrough replay` plays it. */
  inChromium?: boolean
  /** Whether it boots from stored data rather than as a first visit. */
  fromSave: boolean
  beats: string[]
  /** The shell command that plays it again. */
  repeat: string
}

/** What the reporter finds in the `meta` of Vitest's tasks. */
export interface Meta {
  playthrough?: RunHeading
  beat?: BeatResult
  /** On a beat that is skipped: why its failure under a disturbance is no finding. */
  excuse?: string
  /** A run's place among those of its file, by which shards are merged. */
  order?: number
  /** Marks the stand-in for a playthrough whose runs are all on other shards. */
  elsewhere?: boolean
  /** On the test that ended a run: its trace and log, from the project's root, or why they are not there. */
  trace?: { page?: string; log?: string; problem?: string }
  /** On the same test: the path of the run's video. */
  video?: string
}

export const BOOT = 'boots'
