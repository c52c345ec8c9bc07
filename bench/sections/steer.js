import { GAMES } from '../game/moves.js'
import { ratios, sideBySide, verdict } from '../measure/figures.js'
import { vitestRun } from '../measure/project.js'

/** A minute of `walkTo` under a guard. Loading the navigation mesh library and planning are counted. */
export async function steer({ node }, rounds) {
  const env = { BENCH_GAME: GAMES.heavy, BENCH_SECONDS: 60 }
  const { ours, limit } = await sideBySide(rounds, {
    ours: () => node(vitestRun('patrol'), env),
    limit: () => node(['limit.js'], env),
  })
  const costs = ratios(ours, limit, ({ loop, frames }) => loop / frames)
  return [verdict('heavy: loop with `walkTo` and a guard, over the limit', costs, { most: 1.3 })]
}
