import { groupFailures } from '../sweep/groups.ts'
import type { Sweep } from '../sweep/sweep.ts'
import { decodeText } from '../server/text.ts'

const REPORT_VERSION = 1

/** What `--json` writes. */
export function reportOf({ planned, finished, failed, playthroughs }: Sweep, interrupted: boolean): string {
  const failures = playthroughs
    .flatMap(({ runs }) => groupFailures(runs))
    .map(({ runs, shortest }) => {
      const { file, playthrough, disturbance, failure, repeat } = shortest
      const { beat, reason } = failure!
      return { file, playthrough, disturbance, beat, reason, count: runs.length, repeat }
    })
  const runs = playthroughs.flatMap((playthrough) => playthrough.runs)
  const report = { version: REPORT_VERSION, planned, passed: finished - failed, failed, interrupted, failures, runs }
  return `${JSON.stringify(report, null, 2)}\n`
}

export function isReport(bytes: Buffer): boolean {
  try {
    const { version, planned, runs } = JSON.parse(decodeText(bytes))
    return typeof version === 'number' && typeof planned === 'number' && Array.isArray(runs)
  } catch {
    return false
  }
}
