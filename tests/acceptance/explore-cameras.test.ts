import { expect, test } from 'vitest'
import { configWith, makeProject } from '../synthetic/vitest-run.ts'

const CLI = 'node_modules/vitest-playthrough/dist/cli/main.js'
const SLOW = { timeout: 600_000 }

function explore(game, FAULT, budget = '3600s') {
  const project = makeProject({
    copy: { [game]: `tests/synthetic/explore/${game}` },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }") },
  })
  return project.run(process.execPath, [CLI, 'explore', '--budget', budget], { FAULT })
}

test.for(['fort', 'museum', 'harbour'])('the healthy %s has no finding', SLOW, async (game) => {
  const { code, output } = await explore(game, '', '1800s')
  expect(output).not.toContain('Most walks failed')
  expect(code, output).toBe(0)
})

test('walls that hold only a body that goes forward are one finding', SLOW, async () => {
  const { output } = await explore('fort', 'reverse-clip', '1800s')
  expect(output).toMatch(/✗ through-wall, after .*\{ backward: true \}.* 1 finding\n/s)
})

test('a door that no longer holds once it has been opened and shut is found', SLOW, async () => {
  const { output } = await explore('museum', 'ghost-door')
  expect(output).toMatch(/passes through "office_door" at .*, though it stopped the body until it was opened and shut/)
})

test('a grab that loses what was held is told once, by the name of what it takes', SLOW, async () => {
  const { output } = await explore('museum', 'swap-loses-item')
  expect(output).toMatch(/✗ soft-lock, after .*\n +await player.grab\('mug'\)\n +then/)
  expect(output).toContain(' 1 finding\n map')
})

test('where the game finds the routes, a wall that it cuts through is found', SLOW, async () => {
  const { output } = await explore('harbour', 'stale-blockers', '1800s')
  expect(output).toMatch(/✗ through-wall, after .* passes through "wall" at \(-[45]/s)
})

test('a beat that is given up says what it was waiting for', SLOW, async () => {
  const { output } = await explore('harbour', 'goodbye-for-ever', '1800s')
  expect(output).toMatch(/"asks for oil" fails: answer "oil": not done after .* s: nothing on the page matches/)
})
