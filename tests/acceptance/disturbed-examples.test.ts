import { expect, test } from 'vitest'
import { makeProject } from '../synthetic/vitest-run.ts'

// The two long games are struck in one beat each. `npx playthrough sweep --disturb all` plays all the rest.
test.for([
  ['load the ship', [], 24],
  ['find the relics of the heights', [], 19],
  ['the room, in first person and in English', ['--beat', 'takes the mug'], 9],
  ['see the comet (en)', ['--beat', 'feeds him'], 9],
])('"%s" passes under every disturbance', { timeout: 300_000 }, async ([name, flags, runs]) => {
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
