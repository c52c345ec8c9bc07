import type { Run } from '../drivers/run.ts'
import type { HealthCheck, Verdicts } from './check.ts'
import { deadLoop } from './dead-loop.ts'
import { drawnNaN } from './drawn-nan.ts'
import { endlessFall } from './endless-fall.ts'
import { finiteView } from './finite-view.ts'
import { gameErrors } from './game-errors.ts'
import { loggedErrors } from './logged-errors.ts'
import { mirroredControls } from './mirrored-controls.ts'
import { missingFiles } from './missing-files.ts'
import { notModelled } from './not-modelled.ts'
import { nothingProved } from './nothing-proved.ts'
import { nothingToSee } from './nothing-to-see.ts'
import { runawayLoops } from './runaway-loops.ts'
import { shaders } from './shaders.ts'
import { undrawnTarget } from './undrawn-target.ts'

/** Where several would fail a run at once, the first has its say. */
const CHECKS: HealthCheck[] = [
  notModelled,
  shaders,
  missingFiles,
  gameErrors,
  loggedErrors,
  runawayLoops,
  finiteView,
  drawnNaN,
  nothingToSee,
  undrawnTarget,
  endlessFall,
  deadLoop,
  mirroredControls,
  nothingProved,
]

export type Health = Record<keyof Verdicts, () => Promise<void>>

/** Puts a run under every check. */
export function watchHealth(run: Run): Health {
  const all = CHECKS.map((check) => check(run) ?? {})
  return {
    async afterBeat() {
      for (const verdicts of all) if (!run.closed) await verdicts.afterBeat?.()
    },
    async atEnd() {
      for (const verdicts of all) await verdicts.atEnd?.()
    },
  }
}
