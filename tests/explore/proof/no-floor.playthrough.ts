import { playthrough } from 'vitest-playthrough'
import { farm } from '../farm/farm'

// Passes only if the bug is reached.
playthrough('the mud holds nobody up', farm('no-floor'), ({ beat }) => {
  beat(
    'falls for ever',
    { achieves: ({ game }) => game.positionOf().y < -500, cap: '30s' },
    async ({ game, player }) => {
      await player.click('#menu')
      await player.walkTo([11, 0, 13.5], { reach: 0.3 })
      await game.aim([14, 1.6, 13.5])
      await game.keyboard.press('KeyW', { hold: '1s' })
    },
  )
})
