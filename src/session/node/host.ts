import { openHeadlessPage } from '../../page/headless.ts'
import type { WarmRealm } from '../../page/realm/warm.ts'
import type { Host } from '../host.ts'
import { startBackstop } from './backstop/index.ts'
import { checkBuild } from './builds.ts'
import { reclaimClosedGames, reclaimPlayedGames } from './reclaim.ts'

/** Plays in this Node process, with no browser. */
export const nodeHost: Host = hostWith()

/** The same, in a realm that earlier runs have warmed where that is safe. */
export function hostWith(warm?: WarmRealm): Host {
  return {
    openPage(options) {
      reclaimClosedGames()
      if (warm) reclaimPlayedGames()
      // A game that is mounted by `start` runs in the test's realm.
      return openHeadlessPage(options, options.isMounted ? undefined : warm)
    },
    checkBuild,
    startBackstop,
  }
}
