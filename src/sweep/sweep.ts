import { relative } from 'node:path'
import type { Disturbance, DisturbancePlan } from '../disturb/disturbance.ts'
import { plansFor, type AskedDisturbances } from '../disturb/plans.ts'
import type { Variant } from '../session/host.ts'
import { show } from '../text/wording.ts'
import { Pool } from './pool.ts'
import type { Listed, Project } from './protocol.ts'
import { playRun, type SweptRun } from './swept-run.ts'

export interface SweepOptions {
  workers: number
  /** Stop after this many failed runs. */
  bail: number
  verify: boolean
  /** Whether each run is to end with its hash, which takes as long as some whole runs. */
  hashes: boolean
  /** Picks playthroughs by a pattern of their names. */
  only?: RegExp
  /** Picks them by their whole name. */
  name?: string
  disturbances: AskedDisturbances
  /** Ends the sweep at once. The runs that have finished are kept. */
  signal: AbortSignal
  onProgress(sweep: Sweep): void
}

export interface Sweep {
  planned: number
  disturbances: Disturbance[]
  /** Each playthrough's finished runs. */
  playthroughs: (Listed & { runs: SweptRun[] })[]
  finished: number
  failed: number
  /** Ordinary tests in the files, which are not run. */
  unswept: number
}

/** The runs of one playthrough: each variant undisturbed, and then under each plan. */
interface Series {
  playthrough: Listed
  /** Its name, if its file has others. */
  only?: string
  variants: Variant[]
  plans: DisturbancePlan[]
  runs: SweptRun[]
}

export async function sweep(project: Project, options: SweepOptions): Promise<Sweep> {
  const { signal, verify, hashes, bail } = options
  const pool = new Pool(project, options.workers)
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve))
  const disturbances = options.disturbances.names
  const state: Sweep = { planned: 0, disturbances, playthroughs: [], finished: 0, failed: 0, unswept: 0 }

  /** `slot` keeps the runs in the order planned, whichever worker finishes first. */
  function play({ playthrough, only, runs }: Series, variant: Variant, slot: number) {
    return pool.withWorker(async (worker) => {
      if (signal.aborted || state.failed >= bail) return undefined
      const run = await playRun(worker, { playthrough, variant, verify, hashes }, project.setting, only)
      if (signal.aborted) return undefined
      runs[slot] = run
      state.finished++
      if (run.failure) state.failed++
      return run
    })
  }

  async function playVariant(series: Series, index: number) {
    const { variants, plans } = series
    const slot = index * (1 + plans.length)
    const undisturbed = await play(series, variants[index], slot)
    if (!undisturbed) return
    // A walkthrough that fails by itself says nothing about a disturbance.
    if (undisturbed.failure) state.planned -= plans.length
    options.onProgress(state)
    if (undisturbed.failure) return
    const disturbed = plans.map(async (disturbance, turn) => {
      if (await play(series, { ...variants[index], disturbance }, slot + 1 + turn)) options.onProgress(state)
    })
    await Promise.all(disturbed)
  }

  async function playAll() {
    const { all, tests } = await listSeries(pool, project, options)
    state.unswept = tests
    state.playthroughs = all.map(({ playthrough, runs }) => ({ ...playthrough, runs }))
    state.planned = all.reduce((sum, { variants, plans }) => sum + variants.length * (1 + plans.length), 0)
    options.onProgress(state)
    await Promise.all(all.flatMap((series) => series.variants.map((_, index) => playVariant(series, index))))
  }

  try {
    await Promise.race([playAll(), stopped])
  } finally {
    await pool.close()
  }
  for (const playthrough of state.playthroughs) playthrough.runs = playthrough.runs.filter(Boolean)
  return state
}

export async function listSeries(
  pool: Pool,
  { files }: Project,
  { only, name, disturbances }: Pick<SweepOptions, 'only' | 'name' | 'disturbances'>,
) {
  const all: Series[] = []
  let tests = 0
  for (const file of files) {
    try {
      const listing = await pool.withWorker((worker) => worker.list(file))
      tests += listing.tests
      for (const { variants, ...playthrough } of listing.playthroughs) {
        if ((only && !only.test(playthrough.name)) || (name !== undefined && name !== playthrough.name)) continue
        const plans = plansFor(disturbances, playthrough.beats)
        const hasOthers = listing.playthroughs.length > 1
        all.push({ playthrough, only: hasOthers ? playthrough.name : undefined, variants, plans, runs: [] })
      }
    } catch (error) {
      throw new Error(`${relative(process.cwd(), file)}: ${(error as Error).message}`)
    }
  }
  if (all.length > 0) return { all, tests }
  const which = (name === undefined ? '' : ` named ${show(name)}`) + (only ? ` that matches ${only}` : '')
  throw new Error(
    `No playthrough${which} is declared in ${files.map((file) => relative(process.cwd(), file)).join(', ')}.`,
  )
}
