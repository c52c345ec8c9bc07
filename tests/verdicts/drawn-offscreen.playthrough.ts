// The bell sets a render target and never unsets it, so no later frame reaches the screen.
import { defineGame, playthrough } from 'vitest-playthrough'

const shed = defineGame({
  page: 'shed/index.html?fault=offscreen',
  controls: { verbs: { fill: 'KeyC' } },
})

playthrough('a day at the shed', shed, ({ beat }) => {
  beat('starts the game', { achieves: ({ game }) => game.text('#status') === 'playing' }, async ({ player }) => {
    await player.click('#play')
  })
  beat(
    'RED rings and takes the bucket',
    { achieves: ({ game }) => game.text('#held') === 'bucket' },
    async ({ game, player }) => {
      await game.keyboard.press('KeyB')
      await game.tick('1s')
      await player.grab('bucket')
    },
  )
  beat('SKIPPED fills it', { achieves: ({ game }) => game.text('#held') === 'water' }, async ({ player }) => {
    await player.act('fill', 'tap')
  })
})
