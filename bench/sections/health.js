import { join } from 'node:path'
import { build } from 'rolldown'
import { worker as packaging } from '../../rolldown.config.js'
import { GAMES } from '../game/moves.js'
import { ratios, sideBySide, verdict } from '../measure/figures.js'
import { makeProject, vitestRun } from '../measure/project.js'

/** Users cannot switch the checks off, so the package is built once more without them. */
const withoutChecks = {
  name: 'without-checks',
  transform: {
    filter: { id: /src[\\/]health[\\/]index\.ts$/ },
    handler(code) {
      if (!code.includes('CHECKS.map(')) this.error('The health checks are no longer started by CHECKS.map.')
      return code.replace('CHECKS.map(', '[].map(')
    },
  },
}

/** What the health checks add to the heavy game's loop. The difference is small, so this takes three times the rounds. */
export async function health({ node }, rounds) {
  const unchecked = makeProject()
  try {
    const dir = join(unchecked.root, 'node_modules/vitest-playthrough/dist')
    await build({ ...packaging, plugins: [withoutChecks, ...packaging.plugins], output: { ...packaging.output, dir } })
    const env = { BENCH_GAME: GAMES.heavy, BENCH_SECONDS: 60 }
    const { on, off } = await sideBySide(3 * rounds, {
      on: () => node(vitestRun('moves'), env),
      off: () => unchecked.node(vitestRun('moves'), env),
    })
    const loops = ratios(on, off, ({ loop }) => loop)
    return [verdict('heavy: loop, over the same without the health checks', loops, { most: 1.03 })]
  } finally {
    unchecked.remove()
  }
}
