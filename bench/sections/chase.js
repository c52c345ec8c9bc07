import { ratios, sideBySide, verdict } from '../measure/figures.js'
import { vitestRun } from '../measure/project.js'

/** A minute of walking after guards who go round three storeys, and a minute of standing still among them. */
export async function chase({ node }, rounds) {
  const { chasing, standing } = await sideBySide(rounds, {
    chasing: () => node(vitestRun('chase'), { BENCH_CHASE: '1' }),
    standing: () => node(vitestRun('chase')),
  })
  const costs = ratios(chasing, standing, ({ loop, frames }) => loop / frames)
  return [verdict('a minute of chasing, over standing still', costs, { most: 3 })]
}
