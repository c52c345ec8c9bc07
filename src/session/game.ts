import { perform } from '../drivers/activity.ts'
import { aim } from '../drivers/aim/index.ts'
import { createBrowser } from '../drivers/browser.ts'
import { createBypasses } from '../drivers/bypasses.ts'
import { createDevices } from '../drivers/devices.ts'
import type { Game } from '../drivers/game.ts'
import { locate } from '../drivers/locate.ts'
import { pictureOf } from '../drivers/picture.ts'
import type { Run } from '../drivers/run.ts'
import { createSights } from '../drivers/sights.ts'
import { createWaits } from '../drivers/waits.ts'

type FromSession = Pick<Game, 'build' | 'describe' | 'reload' | 'close'>

/** Puts the drivers together as `game`. */
export function createGame(run: Run, fromSession: FromSession): Game {
  return {
    get window() {
      return run.look(() => run.page.window)
    },
    get document() {
      return run.look(() => run.page.document)
    },
    get scene() {
      return run.look(() => run.view.scene)
    },
    get camera() {
      return run.look(() => run.view.camera)
    },
    get handle() {
      return run.handle
    },
    get frame() {
      return run.frame
    },
    get time() {
      return run.time
    },
    log: run.log,
    browser: createBrowser(run),
    ...createWaits(run),
    ...createDevices(run),
    ...createSights(run),
    ...createBypasses(run),
    ...fromSession,
    aim: (target, { cap = '10s' } = {}) =>
      perform(run, { call: 'game.aim', cap, needsFrames: true }, async (activity) => {
        const located = locate(run, target)
        activity.trail.push(`aim at ${located.label}`)
        await aim(run, located)
      }),
    import: async (path) => (await run.look(() => run.page.importModule(path))) as never,
    picture: async (options) => run.look(() => pictureOf(run, options)),
    storage: () => run.look(() => run.page.storage()),
  }
}
