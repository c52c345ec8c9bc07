import { defineGame, playthrough } from 'vitest-playthrough'

const mill = defineGame({
  page: `mill/index.html?fault=${process.env.FAULT ?? ''}`,
  controls: {
    move: { forward: 'KeyW', back: 'KeyS', left: 'KeyA', right: 'KeyD' },
    verbs: { use: { input: 'KeyF', reach: 1.5 } },
    answer: (option) => `[data-say="${option}"]`,
  },
})

playthrough('fetch the sack', mill, ({ beat }) => {
  beat('starts', { achieves: ({ game }) => game.document.getElementById('menu')?.hidden === true }, ({ player }) =>
    player.click('#menu'),
  )
  beat('asks for work', { achieves: ({ game }) => game.text('#job') !== 'none' }, async ({ player }) => {
    await player.talkTo('miller')
    await player.answer('job')
  })
  beat('takes the stone', { achieves: ({ game }) => game.text('#hand') === 'stone' }, ({ player }) =>
    player.grab('stone'),
  )
  beat('knocks the sack down', { achieves: ({ game }) => game.text('#sack') !== 'hanging' }, async ({ player }) => {
    await player.walkTo([1, 3, -5.5])
    await player.throw({ at: 'sack' })
  })
  beat('lifts it', { achieves: ({ game }) => ['carried', 'delivered'].includes(game.text('#sack')) }, ({ player }) =>
    player.use('sack'),
  )
  beat('delivers it', { achieves: ({ game }) => game.text('#job') === 'done' }, ({ player }) => player.use('miller'))
})
