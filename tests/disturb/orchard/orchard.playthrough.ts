import { defineGame, playthrough } from 'vitest-playthrough'

// The picker walks up to whatever is clicked, so no verb needs a walk of its own.
const orchard = defineGame({
  page: `orchard/index.html?fault=${process.env.FAULT ?? ''}`,
  body: 'picker',
  settled: (game) => !game.document.body.classList.contains('busy'),
  controls: { look: 'cursor', move: 'click', verbs: { use: { input: 'MouseLeft', reach: Infinity } } },
})

playthrough('load the cart', orchard, ({ beat }) => {
  for (const [index, colour] of ['red', 'green', 'yellow'].entries()) {
    beat(
      `picks the ${colour} apple`,
      { achieves: ({ game }) => game.text('#apples') === `${index + 1}` },
      ({ player }) => player.use(`${colour}_apple`),
    )
  }

  beat('loads the cart', { achieves: ({ game }) => game.text('#cart') === 'loaded' }, ({ player }) =>
    player.use('cart'),
  )
})
