// The only proof is the `until` of the last verb.
import { defineGame, playthrough } from 'vitest-playthrough'

const shed = defineGame({ page: 'shed/index.html' })

playthrough('a day at the shed', shed, ({ beat }) => {
  beat('starts the game', ({ player }) => player.click('#play'))
  beat('takes the bucket', ({ game, player }) =>
    player.grab('bucket', { until: () => game.text('#held') === 'bucket' }),
  )
})
