import { performance } from 'node:perf_hooks'
import { setImmediate } from 'node:timers'
import { playthrough } from 'vitest-playthrough'
import { report } from '../game/moves.js'

const [TICKS, ROUNDS] = [20_000, 9]

async function rateOf(work) {
  const began = performance.now()
  await work()
  return (1000 * TICKS) / (performance.now() - began)
}

playthrough('aviary', { page: 'game/index.html?empty' }, ({ beat }) => {
  beat('idles', { cap: '36000s' }, async ({ game }) => {
    const ways = {
      bare: async () => {
        for (let turn = 0; turn < TICKS; turn++) await new Promise((resolve) => setImmediate(resolve))
      },
      ticks: () => game.tick(TICKS),
      calls: async () => {
        for (let tick = 0; tick < TICKS; tick++) await game.tick()
      },
    }
    for (let round = 0; round < ROUNDS; round++) {
      report({ bare: await rateOf(ways.bare), ticks: await rateOf(ways.ticks), calls: await rateOf(ways.calls) })
    }
  })
})
