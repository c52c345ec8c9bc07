import fs from 'node:fs'
import { join } from 'node:path'
import { printTable, ratios, sideBySide, spread, verdict } from '../measure/figures.js'
import { cli, makeProject, nodeIn, REPO, VITEST_RUN } from '../measure/project.js'
import { checkOutRelease, RELEASE } from '../measure/release.js'

const SEEDS = 30

const CONFIG = `import { playthroughs } from 'vitest-playthrough/plugin'

export default { plugins: [playthroughs({ dir: '.' })] }
`

/** The small games of tests/games, in a project that has the package of a checkout installed. */
function gamesWith(checkout) {
  const project = makeProject({ checkout, content: join(REPO, 'tests/games') })
  fs.writeFileSync(join(project.root, 'vitest.config.js'), CONFIG)
  return project
}

/** This checkout against the release, on the examples and on the small games. */
export async function release(_, rounds) {
  const checkouts = [REPO, checkOutRelease()]
  const games = checkouts.map(gamesWith)
  const nodes = games.map(({ node }) => node)
  const cases = [
    { name: "the examples' main command", nodes: checkouts.map(nodeIn), args: VITEST_RUN, rounds: 3, most: 0.6 },
    { name: 'the four small games, once', nodes, args: VITEST_RUN, rounds: 5, most: 0.8 },
    {
      name: `a sweep of them, ${SEEDS} seeds`,
      nodes,
      args: cli('sweep', '--seeds', `1..${SEEDS}`),
      rounds: 1,
      most: 0.65,
    },
  ]
  try {
    const [rows, verdicts] = [[], []]
    // These fill the disk's caches.
    for (const node of [...nodes, cases[0].nodes[0]]) await node(VITEST_RUN)
    for (const { name, nodes, args, most, ...limit } of cases) {
      const ways = { now: () => nodes[0](args), before: () => nodes[1](args) }
      const { now, before } = await sideBySide(Math.min(rounds, limit.rounds), ways)
      const [ours, theirs] = [now, before].map((all) =>
        spread(
          all.map(({ total }) => total),
          1000,
        ),
      )
      rows.push({ Command: name, 'This checkout, s': ours, [`${RELEASE}, s`]: theirs })
      verdicts.push(
        verdict(
          `${name}, over ${RELEASE}`,
          ratios(now, before, ({ total }) => total),
          { most },
        ),
      )
    }
    printTable('Against the release', rows)
    return verdicts
  } finally {
    for (const project of games) project.remove()
  }
}
