import { playthrough, type Script } from 'vitest-playthrough'
import { heldIn, ID, room, thirdPersonRoom, type Room } from './room.game.ts'

function getOut({ beat, always }: Script<Room>) {
  always('stays on the floor', ({ game }) => game.positionOf().y > -0.1)

  beat('leaves the menu', { achieves: ({ happened }) => happened({ type: 'play' }) }, ({ player }) =>
    player.click('#play'),
  )

  beat(
    'finds the door bolted',
    { achieves: ({ happened }) => happened({ type: 'bolted', objectId: ID.door }) },
    ({ player }) => player.use(ID.door),
  )

  beat('takes the mug', { achieves: ({ game }) => heldIn(game) === ID.mug }, ({ player }) => player.grab(ID.mug))

  beat(
    'fills it at the tap',
    {
      always: ({ game }) => heldIn(game) === ID.mug,
      achieves: ({ happened }) => happened({ type: 'fill', objectId: ID.mug }),
    },
    ({ player }) => player.act('fill', ID.tap),
  )

  beat(
    'has a drink',
    { requires: ({ game }) => heldIn(game) === ID.mug, achieves: ({ happened }) => happened({ type: 'drink' }) },
    ({ player }) => player.act('drink'),
  )

  beat('swaps the mug for the bucket', { achieves: ({ game }) => heldIn(game) === ID.bucket }, async ({ player }) => {
    await player.drop()
    await player.grab(ID.bucket)
  })

  // Where the fire burns, and whether one bucketful is enough, is left to chance.
  beat(
    'puts out the fire',
    {
      always: ({ game }) => heldIn(game) === ID.bucket,
      achieves: ({ happened }) => happened({ type: 'extinguish', objectId: ID.fire }),
      cap: '60s',
    },
    async ({ player, happened }) => {
      for (let trip = 0; trip < 2 && !happened({ type: 'extinguish' }); trip++) {
        await player.act('fill', ID.tap)
        await player.pour({ into: ID.fire })
      }
    },
  )

  beat(
    'rings the bell with the ball',
    { achieves: ({ happened }) => happened({ type: 'ring', objectId: ID.bell }) },
    async ({ player }) => {
      await player.drop()
      await player.grab(ID.ball)
      await player.throw({ at: ID.bell })
    },
  )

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
    {
      always: ({ happened }) => !happened({ type: 'panel_miss' }),
      achieves: ({ happened }) => happened({ type: 'panels_cleared' }),
    },
    async ({ player }) => {
      await player.walkTo(ID.firingMark)
      await player.equip(ID.pistol)
      for (let shot = 0; shot < 3; shot++) await player.act('shoot', ID.litPanel)
    },
  )

  beat(
    'kicks crates until the key shows',
    { achieves: ({ happened }) => happened({ type: 'reveal', objectId: ID.key }) },
    async ({ player, happened }) => {
      for (let crate = 0; crate < 3 && !happened({ type: 'reveal' }); crate++) await player.kick({ nearest: ID.crate })
    },
  )

  beat(
    'takes the key, and the bolts slide back',
    { achieves: ({ happened }) => happened({ type: 'unbolt', objectId: ID.door }) },
    ({ player }) => player.grab(ID.key),
  )

  beat(
    'unlocks the door',
    { achieves: ({ happened }) => happened({ type: 'open', objectId: ID.door }), cap: '20s' },
    async ({ player }) => {
      await player.use(ID.door, { with: ID.key })
      await player.settle()
    },
  )

  beat('walks out into the garden', { achieves: ({ happened }) => happened({ type: 'win' }) }, ({ player }) =>
    player.walkTo(ID.garden),
  )

  beat(
    'sees the ending, and starts again',
    { achieves: ({ happened }) => happened({ type: 'rebuilt' }) },
    ({ player }) => player.click('#again'),
  )
}

playthrough('the room, in first person and in English', room, getOut)
playthrough('the room, in third person and in Portuguese', { ...thirdPersonRoom, locale: 'pt-BR' }, getOut)
