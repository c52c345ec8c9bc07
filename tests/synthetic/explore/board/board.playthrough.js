import { playthrough } from 'vitest-playthrough'

const board = { page: `board/index.html?faults=${process.env.FAULTS ?? ''}`, fps: 20, controls: { look: 'cursor' } }
const isLit =
  (name) =>
  ({ game }) =>
    game.find(name).userData.isLit === true

playthrough("light the board's top row", board, ({ beat }) => {
  for (const name of ['top 1', 'top 2'])
    beat(`lights ${name}`, { achieves: isLit(name) }, ({ player }) => player.use(name))
  beat('solves it', { achieves: ({ game }) => game.text('#status') === 'Solved' }, ({ player }) => player.use('top 3'))
})
