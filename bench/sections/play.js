import { GAMES } from '../game/moves.js'
import { findBrowsers, SHELL } from '../measure/browsers.js'
import { megabytes, printTable, ratios, rounded, sideBySide, spread, verdict } from '../measure/figures.js'
import { vitestRun } from '../measure/project.js'

const [SECONDS, SAMPLE_SECONDS] = [60, 3]
const [US, LIMIT, FLOOR, STEPPING] = ['`vitest run`', 'the limit', 'one empty Vitest test', 'Playwright stepping']
const MOST_OVER_SHELL = { light: 1.35, heavy: 1.2 }
const inside = (browser) => `Playwright, all inside ${browser}`

/** Node and Chromium differ in the last bit of a sine. */
function checkSameGame(name, { frames, end }, limit) {
  const off = Math.hypot(end.x - limit.end.x, end.z - limit.end.z)
  if (frames !== limit.frames || !(off < 1e-6))
    throw new Error(`${name} played ${frames} frames, and ended ${off} away.`)
}

async function compare({ node }, game, rounds, browsers) {
  const best = Object.values(browsers).at(-1)
  const way = (args, env) => (options) =>
    node(args, { BENCH_GAME: GAMES[game], BENCH_SECONDS: SECONDS, ...env }, options)
  const peer = (how, browser, env) => way(['peer/play.js', how], { BENCH_BROWSER: browser, ...env })
  const often = {
    [US]: way(vitestRun('moves')),
    [LIMIT]: way(['limit.js']),
    ...(game === 'light' && { [FLOOR]: way(['node_modules/vitest/vitest.mjs', 'run', '--root', 'floor']) }),
    ...Object.fromEntries(Object.entries(browsers).map(([name, path]) => [inside(name), peer('inside', path)])),
  }
  const seldom = { [STEPPING]: peer('stepping', best) }

  // The round that samples memory also fills the disk's cache.
  const peaks = {}
  for (const [name, take] of Object.entries({ ...often, ...seldom })) {
    peaks[name] = Math.max(...(await take({ memory: true })).memory)
  }
  const runs = { ...(await sideBySide(rounds, often)), ...(await sideBySide(Math.min(rounds, 3), seldom)) }
  const rows = Object.entries(runs).map(([name, all]) => {
    if (name !== FLOOR) for (const one of all) checkSameGame(name, one, runs[LIMIT][0])
    const seconds = (figure) =>
      spread(
        all.map((one) => one[figure]),
        1000,
      )
    const loop = name === FLOOR ? '' : seconds('loop')
    return { Way: name, 'Loop, s': loop, 'Whole command, s': seconds('total'), 'Peak, MB': megabytes(peaks[name]) }
  })

  const sample = await peer('real-time', best, { BENCH_SECONDS: SAMPLE_SECONDS })({ memory: true })
  const loop = (sample.loop * 60 * SECONDS) / sample.frames
  rows.push({
    Way: `Playwright in real time, from a ${SAMPLE_SECONDS} s sample`,
    'Loop, s': `about ${rounded(loop / 1000)}`,
    'Whole command, s': `about ${rounded((sample.total - sample.loop + loop) / 1000)}`,
    'Peak, MB': megabytes(Math.max(...sample.memory)),
  })
  printTable(`${SECONDS} game seconds of the ${game} game`, rows)

  const whole = (name) => ratios(runs[US], runs[name], ({ total }) => total)
  const memory = (name) => (peaks[US] > 0 ? [verdict(`${game}: memory, over ${name}`, [peaks[US] / peaks[name]])] : [])
  return [
    verdict(
      `${game}: loop, over the limit`,
      ratios(runs[US], runs[LIMIT], (one) => one.loop),
      game === 'heavy' ? { most: 1.15 } : {},
    ),
    ...Object.keys(browsers)
      .map(inside)
      .flatMap((name) => [
        verdict(
          `${game}: whole command, over ${name}`,
          whole(name),
          name === inside(SHELL) ? { most: MOST_OVER_SHELL[game] } : {},
        ),
        ...memory(name),
      ]),
    verdict(`${game}: whole command, over ${STEPPING}`, whole(STEPPING)),
  ]
}

/** Start-up counts for less in a long game. */
async function compareLong({ node }, rounds, browsers) {
  const [name, path] = Object.entries(browsers).at(-1)
  const env = { BENCH_GAME: GAMES.heavy, BENCH_SECONDS: 10 * SECONDS, BENCH_BROWSER: path }
  const { ours, theirs } = await sideBySide(Math.min(rounds, 3), {
    ours: () => node(vitestRun('moves'), env),
    theirs: () => node(['peer/play.js', 'inside'], env),
  })
  const costs = ratios(ours, theirs, ({ total }) => total)
  return verdict(`heavy, 10 game minutes: whole command, over ${inside(name)}`, costs, { most: 1.1 })
}

/** The same game seconds, each way. */
export async function play(project, rounds) {
  const browsers = findBrowsers()
  return [
    ...(await compare(project, 'light', rounds, browsers)),
    ...(await compare(project, 'heavy', rounds, browsers)),
    await compareLong(project, rounds, browsers),
  ]
}
