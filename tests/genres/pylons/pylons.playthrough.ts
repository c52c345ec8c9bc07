import { defineGame, playthrough } from 'vitest-playthrough'

const pylons = defineGame({
  page: 'pylons/index.html',
  body: 'plane',
  controls: {
    move: {
      turnLeft: 'ArrowLeft',
      turnRight: 'ArrowRight',
      pitchUp: 'ArrowDown',
      pitchDown: 'ArrowUp',
      forward: 'KeyW',
      back: 'KeyS',
    },
  },
})

playthrough('fly the course', pylons, ({ beat, always }) => {
  always('never crashes', ({ game }) => game.text('#crashes') === '0')

  beat('takes off', { achieves: ({ game }) => game.velocityOf().length() > 0 }, ({ player }) => player.click('#play'))

  beat('climbs through the first ring', { achieves: ({ game }) => game.text('#rings') === '1' }, ({ player }) =>
    player.flyTo('ring_1', { through: true }),
  )

  beat('rounds the tower to the second', { achieves: ({ game }) => game.text('#rings') === '2' }, ({ player }) =>
    player.flyTo('ring_2', { through: true }),
  )

  beat('dives through the last', { achieves: ({ game }) => game.text('#status') === 'Course complete' }, ({ player }) =>
    player.flyTo('ring_3', { through: true }),
  )
})
