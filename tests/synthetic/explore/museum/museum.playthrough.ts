import { defineGame, playthrough } from 'vitest-playthrough'

const museum = defineGame({
  page: `museum/index.html?fault=${process.env.FAULT ?? ''}`,
  body: 'thief',
  hazards: 'live_grid',
  lost: (game) => game.text('#job') === 'failed',
  controls: {
    look: 'cursor',
    move: { forward: 'ArrowUp', back: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' },
    verbs: { grab: { input: 'KeyE', reach: 0.9 }, use: { input: 'KeyF', reach: 0.9 } },
  },
})

playthrough('steal the gem', museum, ({ beat }) => {
  beat('opens the office', { achieves: ({ game }) => game.text('#office_door') === 'open' }, ({ player }) =>
    player.use('office_door'),
  )

  beat('takes the card', { achieves: ({ game }) => game.text('#hand') === 'card' }, ({ player }) => player.grab('card'))

  beat('opens the vault', { achieves: ({ game }) => game.text('#vault_door') === 'open' }, async ({ game, player }) => {
    if (game.text('#hand') !== 'card') await player.grab('card')
    await player.use('vault_door')
  })

  beat('takes the gem', { achieves: ({ game }) => game.text('#hand') === 'gem' }, ({ player }) => player.grab('gem'))

  beat('bags it', { achieves: ({ game }) => game.text('#job') === 'done' }, async ({ game, player }) => {
    if (game.text('#hand') !== 'gem') await player.grab('gem')
    await player.use('bag')
  })
})
