import type { Variant } from '../session/host.ts'
import type { Launch } from './repeat.ts'
import type { BeatResult } from '../beats/results.ts'
import type { Beat } from '../beats/script.ts'
import type { Account } from '../disturb/disturbance.ts'
import type { GameDefinition } from '../drivers/game.ts'
import type { WorkerOptions } from '../rpc/worker-process.ts'

/** A Vitest project, as a source of files, of their compiled text and of workers that can load them. */
export interface Project {
  setting: Setting
  files: string[]
  worker: WorkerOptions
  fetchModule: ParentFunctions['fetchModule']
  close(): Promise<void>
}

/** What a worker needs to load a project's files. */
export interface Setting {
  launch: Launch
  project: string
  setupFiles: string[]
  /** `test.globals`, `define` and `provide` of the Vitest config. */
  globals: boolean
  defines: Record<string, unknown>
  provided: Record<string, unknown>
}

/** A playthrough as its file declares it. */
export interface Listed {
  file: string
  /** Its place among the playthroughs of the file. */
  index: number
  name: string
  beats: string[]
}

export interface Listing {
  playthroughs: (Listed & { variants: Variant[] })[]
  /** How many ordinary tests the file has. A sweep does not run them. */
  tests: number
}

export interface Job {
  playthrough: Listed
  variant: Variant
  verify: boolean
  hashes: boolean
}

export interface Played {
  /** The boot, and each beat that was reached. */
  results: BeatResult[]
  /** `game.hash()` as the run ended. */
  hash?: string
  /** How the disturbance went, if the run had one. */
  account?: Account
  /** Where a second play first differed. */
  divergence?: { beat: string; tick: number; what: string }
}

export type Hooks = Record<'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach', (() => unknown)[]>

export interface Declared {
  name: string
  definition: GameDefinition<unknown>
  beats: Beat<unknown>[]
  /** Those of the file and of each `describe` round it, outermost first. */
  hooks: Hooks[]
}

/** What one evaluation of a playthrough file declared, and the soft assertions that have failed since. */
export interface Collected {
  playthroughs: Declared[]
  tests: number
  softErrors: Error[]
  countAssertions: () => number
}

export type WorkerTasks = {
  list: (input: { setting: Setting; file: string }) => Promise<Listing>
  play: (input: { setting: Setting; job: Job }) => Promise<Played>
  /** One of the explorer's tasks. That layer knows what each takes and gives. */
  explore: (input: { setting: Setting; task: string; job: { playthrough: Listed } }) => Promise<unknown>
}

/** What a worker can call while it works. */
export interface ParentFunctions {
  fetchModule: (url: string, importer?: string) => Promise<object>
  onAlive: () => void
  onBeat: (result: BeatResult) => void
}
