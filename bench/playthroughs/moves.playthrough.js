import { performance } from 'node:perf_hooks'
import { playthrough } from 'vitest-playthrough'
import { FRAMES_A_MOVE, movesFor, report } from '../game/moves.js'

playthrough('aviary', { page: `game/index.html?${process.env.BENCH_GAME}` }, ({ beat }) => {
  beat('takes the mouse', ({ game }) => game.mouse.click())

  beat('wanders', { cap: '3600s' }, async ({ game }) => {
    const { world } = game.window
    const [began, before] = [performance.now(), world.frames]
    for (const { key, dx } of movesFor(Number(process.env.BENCH_SECONDS))) {
      game.mouse.moveBy(dx, 0)
      game.keyboard.down(key)
      await game.tick(FRAMES_A_MOVE)
      game.keyboard.up(key)
    }
    report({ loop: performance.now() - began, frames: world.frames - before, end: world.camera.position })
  })
})
