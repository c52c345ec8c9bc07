import type { SweptRun } from './swept-run.ts'

export interface FailureGroup {
  runs: SweptRun[]
  /** The one that fails soonest in game time. */
  shortest: SweptRun
}

/** The failed runs of one playthrough, by disturbance, beat, kind and place, the commonest first. */
export function groupFailures(runs: SweptRun[]): FailureGroup[] {
  const groups = new Map<string, FailureGroup>()
  for (const run of runs) {
    if (!run.failure) continue
    const { beat, kind, subject, place } = run.failure
    // A bug that shows at once, in whichever beat the disturbance strikes, is one bug.
    const where = run.beat === beat ? [] : [beat, place]
    const key = JSON.stringify([run.disturbance, kind, subject, where])
    const group = groups.get(key) ?? { runs: [], shortest: run }
    groups.set(key, group)
    group.runs.push(run)
    if (run.time < group.shortest.time) group.shortest = run
  }
  return [...groups.values()].sort((a, b) => b.runs.length - a.runs.length)
}
