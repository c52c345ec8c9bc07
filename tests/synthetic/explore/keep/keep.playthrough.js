import { playthrough } from 'vitest-playthrough'

const { FAULTS = '', NO_LOST } = process.env

const keep = {
  page: `keep/index.html?faults=${FAULTS}`,
  fps: 30,
  body: 'hero',
  controls: {
    look: 'cursor',
    move: { forward: 'ArrowUp', back: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' },
    walk: { radius: 12 },
    verbs: { talkTo: { input: 'KeyE', reach: 18 }, pay: { input: 'KeyQ', reach: 18 } },
  },
  lost: NO_LOST ? undefined : (game) => game.text('#status') === 'You burn',
}

playthrough('leave the keep', keep, ({ beat }) => {
  beat('finds the coin', { achieves: ({ game }) => game.text('#purse') === 'a coin' }, ({ player }) =>
    player.walkTo('coin', { reach: 15 }),
  )
  beat('pays at the door', { achieves: ({ game }) => game.findAll('door').length === 0 }, ({ player }) =>
    player.act('pay', 'door'),
  )
  beat('walks out', { achieves: ({ game }) => game.text('#status') === 'You are out' }, ({ player }) =>
    player.walkTo('exit', { reach: 10 }),
  )
})
