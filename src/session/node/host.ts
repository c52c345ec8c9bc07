import { openHeadlessPage } from '../../page/headless.ts'
import type { Host } from '../host.ts'
import { startBackstop } from './backstop/index.ts'
import { checkBuild } from './builds.ts'
import { reclaimClosedGames } from './reclaim.ts'

/** Plays in this Node process, with no browser. */
export const nodeHost: Host = {
  openPage(options) {
    reclaimClosedGames()
    return openHeadlessPage(options)
  },
  checkBuild,
  startBackstop,
}
