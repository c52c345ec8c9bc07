import { expect, test } from 'vitest'
import { makeProject } from '../synthetic/vitest-run.ts'

// The two long games are struck in one beat each. `npx playthrough sweep --disturb all` plays all the rest.
test.for([
  { name: 'load the ship', flags: [], runs: 24 },
  { name: 'find the relics of the heights', flags: [], runs: 19 },
  { name: 'the room, in first person and in English', flags: ['--beat', 'takes the mug'], runs: 9 },
  { name: 'see the comet (en)', flags: ['--beat', 'feeds him'], runs: 9 },
])('$name passes under every disturbance', { timeout: 300_000 }, async ({ name, flags, runs }) => {
  const project = makeProject({ copy: { examples: 'examples', playthroughs: 'playthroughs' } })
  const cli = 'node_modules/vitest-playthrough/dist/cli/main.js'
  const { code, output } = await project.run(process.execPath, [
    cli,
    'sweep',
    '--disturb=all',
    '--name',
    name,
    ...flags,
  ])
  expect(output).toContain(`${runs} of ${runs} runs passed`)
  expect(output).not.toContain('undecided')
  expect(code).toBe(0)
})
