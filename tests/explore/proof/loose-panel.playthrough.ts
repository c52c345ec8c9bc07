import { playthrough } from 'vitest-playthrough'
import { farm } from '../farm/farm'

// Passes only if the bug is reached.
playthrough('one fence panel stops nobody', farm('loose-panel'), ({ beat }) => {
  beat(
    'walks through it',
    { achieves: ({ game }) => game.positionOf().z < -7, cap: '30s' },
    async ({ game, player }) => {
      await player.click('#menu')
      await player.walkTo([10.5, 0, -4], { reach: 0.3 })
      await game.aim([10.5, 1.6, -5.8])
      await game.keyboard.press('KeyW', { hold: '1s' })
    },
  )
})
