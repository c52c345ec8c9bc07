import { perform } from './activity.ts'
import { createPoses, createReadings } from './debug-surface.ts'
import type { Game } from './game.ts'
import type { Run } from './run.ts'
import { awaitHook, isSettled, neverSettled, waitOrFail } from './waits.ts'
import { show } from '../text/wording.ts'

/** The drivers that go past the input path, and the readings that go with poses. */
export function createBypasses(run: Run): Pick<Game, 'goTo' | 'shortcut' | 'pose' | 'read'> {
  return {
    pose: createPoses(run),
    read: createReadings(run),
    shortcut(label, change) {
      if (typeof label !== 'string' || typeof change !== 'function') {
        throw new Error('game.shortcut takes a label, then the function that makes the change.')
      }
      run.bypass('shortcut', label)
      return change()
    },
    goTo: (place) =>
      perform(run, { call: 'game.goTo' }, async (activity) => {
        const { goTo } = run.definition
        if (!goTo)
          throw new Error(
            'the definition has no `goTo`, the game’s own way to jump to a place. Add one, or use player.walkTo.',
          )
        activity.trail.push(`go to ${show(place)}`)
        run.bypass('goTo', show(place))
        await awaitHook(run, '`goTo`', () => goTo(run.game, place), '60s')
        // Positions are read from the matrices of the last render.
        await run.step()
        await waitOrFail(
          run,
          () => isSettled(run),
          '60s',
          () => neverSettled(run),
        )
      }),
  }
}
