import { defineGame, playthrough } from 'vitest-playthrough'

const platforms = defineGame({
  page: 'diagonal-leap/index.html',
  body: 'hero',
  controls: { look: 'cursor', walk: { jump: 2.4 } },
})

for (const name of ['ahead', 'aslant']) {
  playthrough(`leaps to ${name}`, platforms, ({ beat }) => {
    beat(
      'lands',
      { achieves: ({ game }) => game.window.result.reached.includes(name), cap: '20s' },
      ({ game, player }) => player.walkTo(game.positionOf(name), { reach: 0.5 }),
    )
  })
}
