import type { Script } from 'vitest-playthrough'
import { ID, logs } from './adventure.game.ts'

/** The adventure from its title to its ending, in any language. */
export function seeTheComet({ beat }: Script<unknown>): void {
  beat('starts a new game', logs({ type: 'start' }), ({ player }) => player.click('#start'))

  beat('catches up with the caretaker', { achieves: ({ game }) => game.distanceTo(ID.caretaker) < 2 }, ({ player }) =>
    player.walkTo(ID.caretaker),
  )

  beat('finds the caretaker too hungry to help', logs({ type: 'chat' }), async ({ player }) => {
    await player.talkTo(ID.caretaker)
    for (const option of [ID.askAboutComet, ID.askAnother, ID.askForKey, ID.goodNight]) await player.answer(option)
  })

  beat('feeds him', logs({ type: 'feed' }), ({ player }) => player.give(ID.sandwich, { to: ID.caretaker }))

  beat('learns where the key went', logs({ type: 'clue' }), async ({ player }) => {
    await player.talkTo(ID.caretaker)
    for (const option of [ID.askForKey, ID.goOn, ID.goOn, ID.goodNight]) await player.answer(option)
  })

  beat('enters the workshop', logs({ type: 'enter', objectId: ID.workshop }), ({ player }) =>
    player.use(ID.workshopDoor),
  )

  beat('makes an eyepiece', logs({ type: 'gain', itemId: ID.eyepiece }), async ({ player }) => {
    await player.grab(ID.lens)
    await player.grab(ID.tube)
    await player.use(ID.lens, { with: ID.tube })
  })

  beat('makes a fishing line', logs({ type: 'gain', itemId: ID.fishingLine }), async ({ player }) => {
    await player.grab(ID.magnet)
    await player.use(ID.magnet, { with: ID.string })
  })

  beat('saves, and comes back', logs({ type: 'resume' }), async ({ game, player }) => {
    await player.click('#save')
    await game.reload()
    await player.click('#continue')
  })

  // The game decides at random where the key is, and the caretaker has said which.
  beat('gets the key', logs({ type: 'gain', itemId: ID.key }), async ({ player, happened }) => {
    await player.use(ID.gardenDoor)
    if (happened({ type: 'clue', objectId: ID.well }, { since: 'boot' }))
      await player.use(ID.fishingLine, { with: ID.well })
    else await player.give(ID.coin, { to: ID.magpie })
  })

  beat('unlocks the dome', logs({ type: 'enter', objectId: ID.dome }), async ({ player }) => {
    await player.use(ID.workshopDoor)
    await player.use(ID.domeDoor, { with: ID.key })
    await player.use(ID.domeDoor)
  })

  beat('opens the roof', logs({ type: 'open_roof' }), ({ player }) => player.use(ID.crank))

  beat('mends the telescope', logs({ type: 'fit' }), ({ player }) => player.use(ID.telescope, { with: ID.eyepiece }))

  beat('sees the comet', logs({ type: 'end' }), ({ player }) => player.use(ID.telescope))
}
