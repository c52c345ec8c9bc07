import type { SweptRun } from './sweep.ts'

export interface FailureGroup {
  runs: SweptRun[]
  /** The one that fails soonest in game time. */
  shortest: SweptRun
}

/** A reason without the figures, which differ from run to run of one bug. Quoted names stay as they are. */
const causeOf = (reason: string) =>
  reason.replaceAll(/("(?:[^"\\]|\\.)*")|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/g, (_, quoted?: string) => quoted ?? '#')

/** The failed runs of one playthrough, by beat and cause, the commonest first. */
export function groupFailures(runs: SweptRun[]): FailureGroup[] {
  const groups = new Map<string, FailureGroup>()
  for (const run of runs) {
    if (!run.failure) continue
    const key = JSON.stringify([run.failure.beat, causeOf(run.failure.reason.split('\n')[0]), run.failure.place])
    const group = groups.get(key) ?? { runs: [], shortest: run }
    groups.set(key, group)
    group.runs.push(run)
    if (run.time < group.shortest.time) group.shortest = run
  }
  return [...groups.values()].sort((a, b) => b.runs.length - a.runs.length)
}
