import { GAMES } from '../game/moves.js'
import { printTable, ratios, rounded, sideBySide, verdict } from '../measure/figures.js'
import { vitestRun } from '../measure/project.js'

/** How time and memory grow. The birds do not flock here, since the game's own cost would then be quadratic. */
export async function scale({ node }, rounds) {
  const way = (args, birds, seconds) => () => node(args, { BENCH_GAME: `birds=${birds}`, BENCH_SECONDS: seconds })
  const { base, longer, larger, limit, largerLimit } = await sideBySide(Math.min(rounds, 3), {
    base: way(vitestRun('moves'), 300, 30),
    longer: way(vitestRun('moves'), 300, 300),
    larger: way(vitestRun('moves'), 3000, 30),
    limit: way(['limit.js'], 300, 300),
    largerLimit: way(['limit.js'], 3000, 30),
  })

  const { reports } = await node(vitestRun('heap'), { BENCH_GAME: GAMES.light })
  const held = reports.map(({ ticks, held }) => [`${rounded(ticks)} ticks`, (held / 2 ** 20).toFixed(1)])
  printTable('MB held after a collection, in the light game', [Object.fromEntries(held)])

  const over = (ours, theirs) => ratios(ours, theirs, ({ loop }) => loop)
  return [
    verdict('ten times the ticks: time', over(longer, base), { most: 11 }),
    verdict('ten times the meshes: time', over(larger, base), { most: 11 }),
    verdict('300 meshes that only move: loop, over the limit', over(longer, limit)),
    verdict('3,000 meshes that only move: loop, over the limit', over(larger, largerLimit)),
  ]
}
