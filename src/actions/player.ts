import { during, perform } from '../drivers/activity.ts'
import type { Run } from '../drivers/run.ts'
import { settle } from '../drivers/waits.ts'
import { show } from '../drivers/wording.ts'
import { click } from './click.ts'
import type { Player } from './vocabulary.ts'

export function createPlayer(run: Run): Player {
  return {
    click: (selector, { text, cap = '60s' } = {}) =>
      perform(run, { call: 'player.click', cap }, () =>
        during(run, `click ${show(selector)}`, async () => {
          run.log.write('action', { type: 'click', text: `click ${show(selector)}` })
          await click(run, { selector, text })
        }),
      ),
    settle: ({ cap = '60s' } = {}) => perform(run, { call: 'player.settle' }, () => settle(run, cap)),
  } as Player
}
