import { performance } from 'node:perf_hooks'
import { playthrough } from 'vitest-playthrough'
import { report } from '../game/moves.js'

const FRAMES = 3600

async function chase({ game, player }, last) {
  for (let caught = 0; game.frame < last; caught++) {
    await player.walkTo(`guard ${(caught % 4) + 1}`, { until: () => game.frame >= last, cap: '90s' })
  }
}

playthrough('arena', { page: 'arena/index.html' }, ({ beat }) => {
  beat('takes the mouse', ({ game }) => game.mouse.click())

  beat('plays a minute', async (play) => {
    const { game } = play
    const [began, before] = [performance.now(), game.frame]
    await (process.env.BENCH_CHASE ? chase(play, before + FRAMES) : game.tick(FRAMES))
    report({ loop: performance.now() - began, frames: game.frame - before })
    play.check('a minute has passed', game.frame - before >= FRAMES)
  })
})
