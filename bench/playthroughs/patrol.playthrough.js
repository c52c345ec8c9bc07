import { performance } from 'node:perf_hooks'
import { playthrough } from 'vitest-playthrough'
import { report } from '../game/moves.js'

const ROUND = ['north', 'south', 'east', 'west']

playthrough('aviary', { page: `game/index.html?${process.env.BENCH_GAME}` }, ({ beat, always }) => {
  let leg = 0
  always('stays above the floor', ({ game }) => game.positionOf().y > 0)

  for (const name of ['patrols', 'patrols again']) {
    beat(name, async ({ game, player }) => {
      const [began, before] = [performance.now(), game.frame]
      const last = before + 60 * Number(process.env.BENCH_SECONDS)
      while (game.frame < last) await player.walkTo(ROUND[leg++ % ROUND.length])
      report({ loop: performance.now() - began, frames: game.frame - before })
    })
  }
})
