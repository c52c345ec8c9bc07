import type { Variant } from '../session/host.ts'
import type { Launch } from './repeat.ts'
import type { BeatResult } from '../beats/results.ts'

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
  /** Where a second play first differed. */
  divergence?: { beat: string; tick: number; what: string }
}

/** From a worker, while it works. */
export type Report =
  | { kind: 'alive' }
  | { kind: 'beat'; result: BeatResult }
  | { kind: 'fetch'; id: number; url: string; importer?: string }

/** To a worker, for its `fetch`. */
export type Fetched = { kind: 'fetched'; id: number } & ({ module: object } | { error: string })

/** What the project's files get in place of these two packages. */
export const STAND_INS = { vitest: 'sweep:vitest', 'vitest-playthrough': 'sweep:playthrough' } as const
