import { expect } from 'vitest'
import { Attempt } from '../../../src/beats/attempt.ts'
import { collectBeats } from '../../../src/beats/script.ts'
import { nodeHost } from '../../../src/session/node/host.ts'
import { playRun } from '../../../src/sweep/swept-run.ts'

const host = { ...nodeHost, countAssertions: () => expect.getState().assertionCalls }
const setting = { project: 'playthrough', launch: { cwd: '.', flags: [] } }

/** Plays one run in this process, with its control run if it needs one, and gives it as a sweep's report would. */
export function playDisturbed(game, script, disturbance, { fps = 30, seed = '1' } = {}) {
  const worker = {
    async play({ variant }) {
      const beats = collectBeats('test', script)
      const attempt = new Attempt(game, variant, beats, host)
      try {
        await attempt.boot()
        for (let index = 0; index < beats.length && !attempt.failed; index++) await attempt.play(index)
        return { results: attempt.results, account: attempt.session.disturbed?.account }
      } finally {
        await attempt.session.close()
      }
    },
  }
  return playRun(worker, { playthrough: { file: 'test', name: 'test' }, variant: { seed, fps, disturbance } }, setting)
}

const CONTROLS = {
  drive: { move: { forward: 'KeyW', back: 'KeyS', turnLeft: 'KeyA', turnRight: 'KeyD' } },
  click: { move: 'click' },
}

/** See park/game.js for the query. */
export const park = (query = '', more = {}) => ({
  page: `tests/synthetic/disturb/park/index.html?${query}`,
  body: 'hero',
  controls: CONTROLS[new URLSearchParams(query).get('move')] ?? { look: 'cursor' },
  ...more,
})

const has = (coins) => ({ achieves: ({ game }) => game.text('#coins') === `${coins}`, cap: '20s' })

export function bothCoins({ beat, always }) {
  always('is in time', ({ game }) => game.text('#status') !== 'Too late')
  beat('near', has(1), async ({ game, player }) => {
    if (!game.document.getElementById('menu').hidden) await player.click('#play')
    await player.walkTo('near', { reach: 1.5 })
  })
  beat('far', has(2), ({ player }) => player.walkTo('far', { reach: 1.5 }))
}
