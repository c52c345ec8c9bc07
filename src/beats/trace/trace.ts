import type { LogEntry } from '../../drivers/log.ts'
import type { Session } from '../../session/session.ts'
import type { BeatResult, RunHeading } from '../results.ts'

/** Everything that a trace shows, as plain data. Moments are counted in ticks. */
export interface Trace {
  heading: RunHeading
  /** The playthrough's file, from the root. */
  file: string
  /** The boot first. */
  results: BeatResult[]
  lastTick: number
  /** In order of time. */
  shots: Shot[]
  /** The whole run, and then a closer look at the failed beat if that would be small on it. */
  maps: TraceMap[]
  /** `beat` is a place in `results`. */
  log: (LogEntry & { beat: number })[]
  /** What is missing from the trace, and why. */
  notes: string[]
}

/** What the player saw after one tick. */
export interface Shot {
  tick: number
  /** The place in `results` of the beat that this is the end of, if it is. */
  endOf?: number
  png?: Uint8Array
  hud: { text: string; selector?: string }[]
}

/** In a map's pixels, from the top left. */
export interface Pixel {
  x: number
  y: number
}

export interface TraceMap {
  /** The first tick that it is for. */
  from: number
  width: number
  height: number
  png: Uint8Array
  /** `facing` is in degrees, clockwise from the right. `leaps` says that the body did not walk here. */
  path: (Pixel & { tick: number; facing: number; leaps: boolean })[]
  plans: { from: number; to: number; route: Pixel[]; target?: Pixel; blocker?: Pixel & { label: string } }[]
}

/** What making a trace needs of the process that it runs in. */
export interface TraceHost {
  /** Another session of the same game and variant, not yet booted. */
  newSession(): Session<any>
  /** The function that it returns gives the milliseconds of work since. */
  startStopwatch(): () => number
}

/** Turns a trace into one HTML page. */
export type TraceRenderer = (trace: Trace) => Promise<string>
