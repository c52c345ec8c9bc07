import { GAMES } from '../game/moves.js'
import { ratios, sideBySide, verdict } from '../measure/figures.js'
import { vitestRun } from '../measure/project.js'

/** Two minutes of `walkTo` under a guard. The first has the load of the navigation mesh library, and its tiles. */
export async function steer({ node }, rounds) {
  const env = { BENCH_GAME: GAMES.heavy, BENCH_SECONDS: 60 }
  const { ours, limit } = await sideBySide(rounds, {
    ours: () => node(vitestRun('patrol'), env),
    limit: () => node(['limit.js'], env),
  })
  const inMinute = (minute) =>
    ratios(
      ours.map(({ reports }) => reports[minute]),
      limit,
      ({ loop, frames }) => loop / frames,
    )
  return [
    verdict('heavy: loop with `walkTo` and a guard, over the limit', inMinute(0)),
    verdict('the same, in its second minute', inMinute(1)),
  ]
}
