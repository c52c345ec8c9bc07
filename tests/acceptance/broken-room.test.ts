import { expect, test } from 'vitest'
import { makeProject, shared } from '../synthetic/vitest-run.ts'
import { addRoom } from './altered-room.ts'

const FAULTS = [
  {
    fault: 'the bell is not at its URL',
    edit: ['fixtures/bell.js', 'assets/bell.glb', 'assets/gong.glb'],
    red: 'boots',
    says: 'gong.glb',
  },
  {
    fault: 'the key listener is removed',
    edit: ['player/input.js', "addEventListener('keydown', (event) => press(event.code))", ''],
    red: 'finds the door bolted',
    says: 'none of KeyW',
  },
  {
    fault: 'the tap is out of reach',
    edit: ['fixtures/building.js', 'group(pipes, [5.85, 0.85, 3.2])', 'group(pipes, [8.85, 0.85, 3.2])'],
    red: 'fills it at the tap',
    says: '"tap": it is unreachable',
  },
  {
    fault: 'water does nothing to the fire',
    edit: ['fixtures/fire.js', 'thirst -= litres', ''],
    red: 'puts out the fire',
    says: 'type: "extinguish"',
  },
  {
    fault: 'shots land on the wrong panel',
    edit: ['fixtures/panels.js', 'shoot(panel) })', 'shoot(panels.find((other) => other !== panel)) })'],
    red: 'shoots the lit panels',
    says: '`always` does not hold',
  },
  {
    fault: 'a broken crate throws',
    edit: ['fixtures/key.js', 'data.at', 'data.where.at'],
    red: 'kicks crates until the key shows',
    says: 'examples/room/src/fixtures/key.js',
  },
  {
    fault: 'the door never opens',
    edit: ['fixtures/door.js', 'else unlocked = true', ''],
    red: 'unlocks the door',
    says: 'type: "open"',
  },
]

/** One file plays them all, each in a suite that is named for its fault. */
const played = shared(() => {
  const suites = FAULTS.map(
    ({ fault }, i) => `describe('${fault}', () => import('../rooms/${i}/playthroughs/room.playthrough.ts'))`,
  )
  const project = makeProject({
    files: { 'playthroughs/all.playthrough.ts': `import { describe } from 'vitest'\n${suites.join('\n')}` },
  })
  for (const [i, { edit }] of FAULTS.entries()) addRoom(project, `rooms/${i}`, [edit])
  return project.vitest(['--project', 'playthrough', '-t', 'first person'])
})

test.for(FAULTS)('when $fault, $red is red and the rest are skipped', async ({ fault, red, says }) => {
  const { code, tests, output } = await played()
  const beats = tests.filter(({ suites }) => suites[0] === fault && suites[1].includes('first person'))
  const at = beats.findIndex(({ title }) => title === red)

  expect(at, output).toBeGreaterThanOrEqual(0)
  expect(
    beats.map(({ status }) => status),
    output,
  ).toEqual(beats.map((_, i) => ['passed', 'failed', 'skipped'][Math.sign(i - at) + 1]))
  expect(beats[at].message).toContain(says)
  expect(beats.length).toBeGreaterThan(at + 1)
  expect(code).toBe(1)
})
