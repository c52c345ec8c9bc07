import { expect, test } from 'vitest'
import { GAME, gameProject, pageWith } from '../cli/runner.ts'

test("under a sweep, a failed guard's place is the line of its beat", async () => {
  const project = gameProject({
    'index.html': pageWith(),
    'game.js': GAME,
    'vitest.config.js': `import { playthroughs } from 'vitest-playthrough/plugin'\nexport default { plugins: [playthroughs()] }`,
    'playthroughs/a.playthrough.js': `import { playthrough } from 'vitest-playthrough'
      playthrough('first', { page: 'index.html' }, ({ beat }) => beat('it', { requires: () => false }, () => {}))
      playthrough('second', { page: 'index.html' }, ({ beat }) => beat('it', { achieves: () => false, cap: '1s' }, () => {}))`,
  })
  await project.cli('sweep', '--seeds', '1', '--workers', '1', '--json', 'report.json')
  const places = JSON.parse(project.read('report.json')).runs.map(({ failure }) => failure.place.split('/').at(-1))
  expect(places).toEqual(['a.playthrough.js:2', 'a.playthrough.js:3'])
})
