import { writeFileSync } from 'node:fs'
import { isMainThread } from 'node:worker_threads'
import { expect } from 'vitest'
import { playthrough } from 'vitest-playthrough'

export const fair = { page: 'index.html' }

const { timeZone, locale } = new Intl.DateTimeFormat().resolvedOptions()
const isInVm = !(process.argv instanceof Array)
const ARRIVALS = ['json', 'image', 'model', 'xhr', 'import', 'wasm', 'digest', 'worker', 'transition', 'prize']

/** Plays the fair, and writes the hash after each beat to `<name>.json`, with what the machine was like. */
export function visit(name, game = fair) {
  const hashes = []
  playthrough(name, game, ({ beat }) => {
    const hashed = (title, body) =>
      beat(title, async (play) => {
        await body(play)
        if (process.env.PICTURES) for (const view of ['camera', 'map']) await play.game.picture({ view, width: 64 })
        hashes.push(`${title}, tick ${play.game.frame}: ${play.game.hash()}`)
        writeFileSync(`${name}.json`, JSON.stringify({ hashes, machine: { timeZone, locale, isMainThread, isInVm } }))
      })
    hashed('arrives', () => {})
    hashed('plays', ({ player }) => player.click('#play'))
    hashed('walks round the wall', ({ player }) => player.walkTo('stall', { reach: 2 }))
    hashed('wins a prize', async ({ player, game }) => {
      await player.use('stall')
      await game.tickUntil(() => game.text('#prizes') === '1')
      expect(game.window.arrivals).toEqual(expect.arrayContaining(ARRIVALS))
    })
    hashed('comes back', async ({ game }) => {
      await game.reload()
      await game.tick('1s')
    })
  })
}
