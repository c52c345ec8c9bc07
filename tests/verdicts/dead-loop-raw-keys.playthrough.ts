// The frame loop dies. The key handlers still write to the HUD, and the beat uses only raw drivers.
import { defineGame, playthrough } from 'vitest-playthrough'

const shed = defineGame({ page: 'shed/index.html?fault=stall' })

playthrough('a day at the shed', shed, ({ beat }) => {
  beat('starts the game', { achieves: ({ game }) => game.text('#status') === 'playing' }, async ({ player }) => {
    await player.click('#play')
  })
  beat(
    'RED rings, steps and rings again',
    { achieves: ({ game }) => game.text('#rings') === '2' },
    async ({ game }) => {
      await game.keyboard.press('KeyB')
      await game.keyboard.press('KeyW', { hold: '3s' })
      await game.keyboard.press('KeyB')
    },
  )
})
