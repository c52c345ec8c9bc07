import { Pool } from '../sweep/pool.ts'
import type { Project } from '../sweep/protocol.ts'
import { listSeries } from '../sweep/sweep.ts'
import { Expedition } from './expedition.ts'
import type { Token } from './token.ts'

export interface ExploreOptions {
  workers: number
  /** Game seconds for each playthrough. */
  budget: number
  /** Picks the strays. The game's own seed is the definition's. */
  seed: string
  /** Picks playthroughs by a pattern of their names, or by the whole of one. */
  only?: RegExp
  name?: string
  /** Plays this finding again, in place of exploring. */
  repeat?: Token
  traces: boolean
  /** Ends it at once. What has been confirmed is kept. */
  signal: AbortSignal
  onProgress(expeditions: Expedition[]): void
}

export async function explore(project: Project, options: ExploreOptions): Promise<Expedition[]> {
  const { signal, budget, seed, repeat, traces } = options
  const pool = new Pool(project, options.workers)
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve))
  const expeditions: Expedition[] = []
  const onProgress = () => signal.aborted || options.onProgress(expeditions)
  const means = { pool, setting: project.setting, traces, told: [], onProgress }

  async function exploreAll() {
    const { all } = await listSeries(pool, project, { ...options, disturbances: { names: [] } })
    for (const { playthrough, only, variants } of all) {
      const chosen = repeat ? [{ ...variants[0], seed: repeat.seed }] : variants
      expeditions.push(...chosen.map((variant) => new Expedition({ playthrough, only, variant }, means)))
    }
    onProgress()
    for (const expedition of expeditions) {
      await (repeat ? expedition.repeat(repeat) : expedition.explore(budget, seed))
      onProgress()
    }
  }

  try {
    if (!signal.aborted) await Promise.race([exploreAll(), stopped])
  } finally {
    await pool.close()
  }
  return expeditions
}
