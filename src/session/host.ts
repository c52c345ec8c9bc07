import type { DisturbancePlan } from '../disturb/disturbance.ts'
import type { Failure } from '../drivers/failure.ts'
import type { GameDefinition } from '../drivers/game.ts'
import type { Run } from '../drivers/run.ts'
import type { PageOptions } from '../page/options.ts'
import type { Page } from '../page/page.ts'

export interface Build {
  name: string
  dir: string
}

/** With the code, this is all that a run depends on. */
export interface Variant {
  seed: string
  fps: number
  build?: Build
  disturbance?: DisturbancePlan
}

/** Real time, against the hangs that game time cannot see. It can only fail a run. */
export interface Backstop {
  /** Watches until the returned function is called. */
  arm(): () => void
  /** Looks away until the returned function is called. */
  pause(): () => void
  close(): void
}

/** What a session needs of the process that it runs in. */
export interface Host {
  /** Opens an empty page. Its globals are the test's too, until it closes. */
  openPage(options: PageOptions): Promise<Page>
  /** Throws unless the folder holds a build that the definition accepts. */
  checkBuild(definition: GameDefinition<any>, build: Build): void
  /** Called before the page is opened. */
  startBackstop(runOf: () => Run | undefined, onHang: (failure: Failure) => void): Backstop
}
