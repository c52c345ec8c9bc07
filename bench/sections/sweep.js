import { availableParallelism } from 'node:os'
import { GAMES } from '../game/moves.js'
import { findBrowsers } from '../measure/browsers.js'
import { megabytes, printTable, sideBySide, spread, verdict } from '../measure/figures.js'
import { cli } from '../measure/project.js'

const WORKERS = availableParallelism()
const [FEW, MANY, LONG] = [3 * WORKERS, 50 * WORKERS, 1000]
const GAME = { BENCH_GAME: GAMES.light, BENCH_SECONDS: 5 }

const sweepOf = (runs) => cli('sweep', 'moves', '--seeds', `1..${runs}`)
const aMinute = (runs, time) => (60_000 * runs) / time

/** Runs a minute of a 5 s playthrough. */
export async function sweep({ node }, rounds) {
  const env = { ...GAME, BENCH_BROWSER: Object.values(findBrowsers()).at(-1) }
  const peer =
    (runs, ...flags) =>
    async () =>
      aMinute(runs, (await node(['peer/sweep.js', runs, WORKERS, ...flags], env)).loop)
  const { few, many, kept, isolated } = await sideBySide(Math.min(rounds, 3), {
    few: () => node(sweepOf(FEW), env),
    many: () => node(sweepOf(MANY), env),
    kept: peer(MANY / 2),
    isolated: peer(MANY / 5, '--isolated'),
  })
  const warm = many.map(({ total }, round) => aMinute(MANY - FEW, total - few[round].total))
  const ways = {
    [`\`playthrough sweep\`, after its first ${FEW} runs`]: warm,
    [`the whole command, for ${MANY} runs`]: many.map(({ total }) => aMinute(MANY, total)),
    'a warm browser that reloads its tabs': kept,
    'a warm browser with a new context for each run': isolated,
  }
  const rows = Object.entries(ways).map(([name, rates]) => ({ Way: name, 'Runs a minute': spread(rates) }))
  printTable(`5 s of the light game, on ${WORKERS} workers`, rows)
  const over = (theirs) => warm.map((rate, round) => rate / theirs[round])
  return [
    verdict('sweep: runs a minute, over reloading tabs', over(kept), { least: 1.2 }),
    verdict('sweep: runs a minute, over new contexts', over(isolated)),
  ]
}

/** Whether a long sweep's memory stays flat. */
export async function soak({ node }) {
  const { memory } = await node(sweepOf(LONG), GAME, { memory: true })
  const fifths = [0, 1, 2, 3, 4].map((at) => memory.slice((at * memory.length) / 5, ((at + 1) * memory.length) / 5))
  const peaks = fifths.map((samples, at) => [`Fifth ${at + 1}`, megabytes(Math.max(...samples))])
  printTable(`Peak MB of all processes in a sweep of ${LONG} runs`, [Object.fromEntries(peaks)])
  return []
}
