import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { encode } from '../../src/explore/token.ts'
import { configWith, makeProject } from '../synthetic/vitest-run.ts'

const CLI = 'node_modules/vitest-playthrough/dist/cli/main.js'
const SLOW = { timeout: 600_000 }

function explore(args, FAULT = '') {
  const project = makeProject({
    copy: {
      heist: 'tests/synthetic/explore/heist',
      mill: 'tests/synthetic/explore/mill',
      sockets: 'tests/genres/sockets',
    },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }") },
  })
  return project.run(process.execPath, [CLI, 'explore', ...args], { FAULT })
}

/** Has the explorer judge these steps, as it does for a repeat command. */
async function verdictOn(game, beat, steps, fault?) {
  const token = encode({ kind: 'soft-lock', beat, steps, ending: 'finish', seed: '1' })
  const { output } = await explore([game, '--repeat', token], fault)
  return /✗ ([\w-]+), after/.exec(output)?.[1] ?? /The finding does not repeat/.exec(output)?.[0] ?? output
}

const NONE = 'The finding does not repeat'
const walkTo = (place) => ['walkTo', place, { reach: 0.3 }]

test('a room that shuts is a trap only if nothing in it opens it', SLOW, async () => {
  const steps = [walkTo('outer_plate'), walkTo([-7, 0, -8]), ['tick', '6s']]
  expect(await verdictOn('heist', 'steals the card', steps)).toBe(NONE)
  expect(await verdictOn('heist', 'steals the card', steps, 'dead-plate')).toBe('trapped')
})

test('a pit is a trap only if its ladder does not lead out', SLOW, async () => {
  const steps = [walkTo([-8.4, 0, 1]), ['headFor', [-8.4, 0, 3]]]
  expect(await verdictOn('mill', 'asks for work', steps)).toBe(NONE)
  expect(await verdictOn('mill', 'asks for work', steps, 'short-ladder')).toBe('trapped')
})

test('a crate that has been shoved aside is a soft lock only if it cannot be shoved back', SLOW, async () => {
  const shovedTo = (z) => [walkTo([3, 0, 5.5]), ['headFor', [3, 0, z]]]
  expect(await verdictOn('heist', 'takes the crowbar', shovedTo(7.8), 'wedged-crate')).toBe(NONE)
  expect(await verdictOn('heist', 'takes the crowbar', shovedTo(12), 'wedged-crate')).toBe('soft-lock')
})

test('a death is a soft lock only if the game cannot be won after "Try again"', SLOW, async () => {
  const steps = [walkTo([6, 0, 7.5]), ['headFor', [7.5, 0, 7.5]]]
  expect(await verdictOn('mill', 'knocks the sack down', steps)).toBe(NONE)
  expect(await verdictOn('mill', 'takes the stone', steps, 'retry-loses-stone')).toBe('soft-lock')
})

test('a puzzle that says that it is solved is won, though the goal also counts the moves', SLOW, async () => {
  expect(await verdictOn('sockets', 'places the ball', [['drag', 'cube', { to: 'yellow_socket' }]])).toBe(NONE)
})

test('the search tries the choices of a dialogue, and throws what is carried at each thing', SLOW, async () => {
  const { output } = await explore(['mill'], 'no-news,hungry-vat')
  expect(output).toContain(`await player.click('button[data-say="news"]')`)
  expect(output).toMatch(/await player.throw\(\{ at: 'vat' \}\)\n.*\n +"takes the stone" is undone, and cannot be done/)
  expect(output).toContain('2 findings')
})

test('the room, with its collisions switched off, has one finding', SLOW, async () => {
  const project = makeProject({
    copy: { 'examples/room': 'examples/room', playthroughs: 'playthroughs' },
    files: { 'vitest.config.ts': configWith() },
  })
  const body = 'examples/room/src/player/body.js'
  project.write(body, readFileSync(body, 'utf8').replace('controller.computedMovement()', 'step'))
  const args = [CLI, 'explore', 'room', '-t', 'first person', '--budget', '1200s']
  const { code, output } = await project.run(process.execPath, args)
  expect(output).toMatch(/✗ through-wall, after .* stretches of wall that were pushed.* 1 finding\n/s)
  expect(code).toBe(1)
})
