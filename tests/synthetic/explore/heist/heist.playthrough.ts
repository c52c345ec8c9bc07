import { defineGame, playthrough } from 'vitest-playthrough'

const heist = defineGame({
  page: `heist/index.html?fault=${process.env.FAULT ?? ''}`,
  body: 'thief',
  controls: {
    look: 'cursor',
    move: { forward: 'KeyW', back: 'KeyS', left: 'KeyA', right: 'KeyD' },
    verbs: { use: 'KeyE' },
    inventory: { keys: { card: 'Digit1', crowbar: 'Digit2' } },
  },
})

playthrough('steal the gem', heist, ({ beat }) => {
  beat('takes the crowbar', { achieves: ({ game }) => game.text('#tools').includes('crowbar') }, ({ player }) =>
    player.walkTo('crowbar', { reach: 0.3 }),
  )
  beat('weighs the plate down', { achieves: ({ game }) => game.text('#gate') === 'open' }, async ({ player }) => {
    await player.walkTo([1.2, 0, 7], { reach: 0.2 })
    await player.headFor([6.1, 0, 7])
  })
  beat('steals the card', { achieves: ({ game }) => game.text('#tools').includes('card') }, async ({ player }) => {
    await player.walkTo([-5, 0, -1], { reach: 0.3 })
    await player.walkTo('card', { reach: 0.3 })
    await player.walkTo([-8, 0, -1])
  })
  beat('opens the vault', { achieves: ({ game }) => game.text('#vault') === 'open' }, ({ player }) =>
    player.use('vault_door', { with: 'card' }),
  )
  beat('breaks the case', { achieves: ({ game }) => game.text('#gem') === 'stolen' }, ({ player }) =>
    player.use('showcase', { with: 'crowbar' }),
  )
})
