import { playthrough, type Script } from 'vitest-playthrough'
import { holds, ID, logs, room, thirdPersonRoom, type Room } from './room.game.ts'

function getOut({ beat, always }: Script<Room>) {
  always('stays on the floor', ({ game }) => game.positionOf().y > -0.1)

  beat('leaves the menu', { achieves: logs('play') }, ({ player }) => player.click('#play'))

  beat('finds the door bolted', { achieves: logs('bolted', ID.door) }, ({ player }) => player.use(ID.door))

  beat('takes the mug', { achieves: holds(ID.mug) }, ({ player }) => player.grab(ID.mug))

  beat('fills it at the tap', { always: holds(ID.mug), achieves: logs('fill', ID.mug) }, ({ player }) =>
    player.act('fill', ID.tap),
  )

  beat('has a drink', { requires: holds(ID.mug), achieves: logs('drink') }, ({ player }) => player.act('drink'))

  beat('swaps the mug for the bucket', { achieves: holds(ID.bucket) }, async ({ player }) => {
    await player.drop()
    await player.grab(ID.bucket)
  })

  // Where the fire burns, and whether one bucketful is enough, is left to chance.
  beat(
    'puts out the fire',
    { always: holds(ID.bucket), achieves: logs('extinguish', ID.fire), cap: '60s' },
    async ({ player, happened }) => {
      for (let trip = 0; trip < 2 && !happened({ type: 'extinguish' }); trip++) {
        await player.act('fill', ID.tap)
        await player.pour({ into: ID.fire })
      }
    },
  )

  beat('rings the bell with the ball', { achieves: logs('ring', ID.bell) }, async ({ player }) => {
    await player.drop()
    await player.grab(ID.ball)
    await player.throw({ at: ID.bell })
  })

  beat(
    'pushes the cabinet aside',
    {
      before: ({ game }) => game.positionOf(ID.cabinet),
      achieves: ({ game }, before) => game.positionOf(ID.cabinet).distanceTo(before) > 0.5,
    },
    async ({ player }) => {
      await player.walkTo(ID.pushMark, { reach: 0.1 })
      await player.act('push', ID.cabinet)
    },
  )

  beat(
    'shoots the lit panels',
    { always: ({ happened }) => !happened({ type: 'panel_miss' }), achieves: logs('panels_cleared') },
    async ({ player }) => {
      await player.walkTo(ID.firingMark)
      await player.equip(ID.pistol)
      for (let shot = 0; shot < 3; shot++) await player.act('shoot', ID.litPanel)
    },
  )

  beat('kicks crates until the key shows', { achieves: logs('reveal', ID.key) }, async ({ player, happened }) => {
    for (let crate = 0; crate < 3 && !happened({ type: 'reveal' }); crate++) await player.kick({ nearest: ID.crate })
  })

  beat('takes the key, and the bolts slide back', { achieves: logs('unbolt', ID.door) }, ({ player }) =>
    player.grab(ID.key),
  )

  beat('unlocks the door', { achieves: logs('open', ID.door) }, async ({ player }) => {
    await player.use(ID.door, { with: ID.key })
    await player.settle()
  })

  beat('walks out into the garden', { achieves: logs('win') }, ({ player }) => player.walkTo(ID.garden))

  beat('sees the ending, and starts again', { achieves: logs('rebuilt') }, ({ player }) => player.click('#again'))
}

playthrough('the room, in first person and in English', room, getOut)
playthrough('the room, in third person and in Portuguese', { ...thirdPersonRoom, locale: 'pt-BR' }, getOut)
