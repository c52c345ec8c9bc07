import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { playthrough } from 'vitest-playthrough'
import { FRAMES_A_MOVE, movesFor, report } from '../game/moves.js'

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc')

playthrough('aviary', { page: `game/index.html?${process.env.BENCH_GAME}` }, ({ beat }) => {
  beat('takes the mouse', ({ game }) => game.mouse.click())

  beat('wanders', { cap: '36000s' }, async ({ game }) => {
    for (const seconds of [60, 540, 2400]) {
      for (const { key, dx } of movesFor(seconds)) {
        game.mouse.moveBy(dx, 0)
        await game.keyboard.press(key, { hold: { ticks: FRAMES_A_MOVE - 1 } })
      }
      collect()
      const { heapUsed, external } = process.memoryUsage()
      report({ ticks: game.frame, held: heapUsed + external })
    }
  })
})
