import { playthrough, type Player } from 'vitest-playthrough'
import type { Crate, Place } from '../examples/crane/src/rules.ts'
import { crane } from './crane.game.ts'

async function move(player: Player, crate: Crate, place: Place) {
  await player.use(crate)
  await player.use(place)
}

playthrough('load the ship', crane, ({ beat, always }) => {
  beat(
    'digs out the large crate',
    { achieves: ({ game }) => game.read.whereIs('small') === 'truck' },
    async ({ player }) => {
      await move(player, 'small', 'ship')
      await move(player, 'medium', 'truck')
      await move(player, 'small', 'truck')
    },
  )

  beat('loads the large crate', { achieves: ({ game }) => game.read.whereIs('large') === 'ship' }, ({ player }) =>
    move(player, 'large', 'ship'),
  )

  always('the large crate stays aboard', ({ game }) => game.read.whereIs('large') === 'ship')

  beat('loads the medium crate', { achieves: ({ game }) => game.read.progress() === 2 }, async ({ player }) => {
    await move(player, 'small', 'quay')
    await move(player, 'medium', 'ship')
  })

  beat('loads the small crate', { achieves: ({ game }) => game.read.isWon() }, ({ player }) =>
    move(player, 'small', 'ship'),
  )
})
