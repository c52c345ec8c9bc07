import { defineGame, playthrough } from 'vitest-playthrough'

const fort = defineGame({
  page: `fort/index.html?fault=${process.env.FAULT ?? ''}`,
  body: 'knight',
  hazards: 'lava',
  lost: (game) => game.text('#life') === 'dead',
  controls: {
    move: { forward: 'KeyW', back: 'KeyS', turnLeft: 'KeyA', turnRight: 'KeyD', jump: 'Space' },
    walk: { jump: 1.2 },
    verbs: { grab: { input: 'KeyE', reach: 1.2 }, use: { input: 'KeyF', reach: 1.2 } },
  },
})

playthrough('light the beacon', fort, ({ beat }) => {
  beat('takes the torch', { achieves: ({ game }) => game.text('#hand') === 'torch' }, ({ player }) =>
    player.grab('torch'),
  )

  beat(
    'climbs to the terrace',
    { achieves: ({ game }) => game.positionOf().y > 1.9 && game.positionOf().z < -5 },
    ({ player }) => player.walkTo([-3, 2, -6.5]),
  )

  beat('raises the portcullis', { achieves: ({ game }) => game.text('#portcullis') === 'up' }, ({ player }) =>
    player.use('lever'),
  )

  beat('lights the beacon', { achieves: ({ game }) => game.text('#beacon') === 'lit' }, async ({ game, player }) => {
    if (game.text('#hand') !== 'torch') await player.grab('torch')
    if (game.text('#portcullis') !== 'up') await player.use('lever')
    await player.use('beacon')
  })
})
