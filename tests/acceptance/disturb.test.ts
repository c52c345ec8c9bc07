import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configWith, makeProject } from '../synthetic/vitest-run.ts'

const CLI = 'node_modules/vitest-playthrough/dist/cli/main.js'
const VAULT = 'vault/vault.playthrough.ts'

const games = () =>
  makeProject({ copy: { '.': 'tests/disturb' }, files: { 'vitest.config.ts': configWith("{ dir: '.' }") } })

async function sweep(project, args, env?) {
  const result = await project.run(process.execPath, [CLI, 'sweep', ...args, '--json', 'sweep.json'], env)
  return { ...result, report: JSON.parse(readFileSync(join(project.root, 'sweep.json'), 'utf8')) }
}

test('each bug fails under its disturbance, and each healthy game under none', { timeout: 900_000 }, async () => {
  const { code, output } = await games().run(process.execPath, ['check.mjs'])
  expect(output.trim()).toBe('10 of 10 games are judged rightly')
  expect(code).toBe(0)
})

test('a failure is told in the summary, in the report and in the trace of its repeat command', async () => {
  const project = games()
  const env = { FAULT: 'stuck-key', PLAYTHROUGH_TRACE: '' }
  const { code, output, report } = await sweep(project, [VAULT, '--disturb', 'retina,blur'], env)
  expect(code).toBe(1)
  expect(output).toMatch(/ rob the vault\n undisturbed +✓ 1\/1\n blur +✗ 1\/4\n retina +✓ 1\/1\n/)
  expect(output).toContain('after the window lost focus in "finds the card", the body kept walking with no key held')
  expect(report).toMatchObject({ version: 1, planned: 6, passed: 3, failed: 3 })
  expect(report.failures).toMatchObject([{ disturbance: 'blur', count: 3 }])
  expect(report.runs.map(({ seed, disturbance, beat }) => [seed, disturbance, beat].join())).toEqual([
    '1,,',
    '1,blur,leaves the menu',
    '1,blur,finds the card',
    '1,blur,opens the door',
    '1,blur,takes the gold',
    '1,retina,',
  ])

  const { repeat, failure } = report.runs[3]
  expect(repeat).toBe(`npx playthrough run ${VAULT} --seed 1 --fps 60 --disturb blur --beat "opens the door"`)
  const again = await project.run('sh', ['-c', repeat], env)
  expect(again.output).toContain(/game time .*/.exec(failure.message)[0])
  expect(again.output).toContain('2 of 4 beats passed in 1 playthrough')
  const folder = join(project.root, '.playthrough')
  const trace = readFileSync(
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.html')),
    ),
    'utf8',
  )
  expect(trace).toMatch(/<section id="timeline".*class="disturbance.*the window loses focus.*<input id="moment"/s)
  // The tape alone has repeated the disturbance.
  expect(trace).not.toContain('fewer pictures')
})

test('a walkthrough that fails undisturbed is reported as that, and is not disturbed', async () => {
  const project = games()
  project.write('vault/level.json', '{ "start": [0, 0, 0], "blocks": [] }')
  const { code, output, report } = await sweep(project, [VAULT, '--disturb', 'all'])
  expect(report).toMatchObject({ planned: 1, failed: 1, runs: [{ state: 'failed' }] })
  expect(report.runs[0]).not.toHaveProperty('disturbance')
  expect(output).toMatch(/blur +not played/)
  expect(code).toBe(1)
})

test('shards deal the runs out, and a control run has the same say under Vitest as in a sweep', async () => {
  const project = makeProject({
    copy: { park: 'tests/synthetic/disturb/park', late: 'tests/synthetic/disturb/late' },
    files: {
      'playthroughs/a.playthrough.js': `
        import { playthrough } from 'vitest-playthrough'
        const park = { page: 'park/index.html?limit=2.5', body: 'hero', controls: { look: 'cursor' } }
        playthrough('in a hurry', park, ({ beat, always }) => {
          always('is in time', ({ game }) => game.text('#status') !== 'Too late')
          beat('near', ({ player }) => player.walkTo('near', { reach: 1.5 }))
          beat('far', ({ player }) => player.walkTo('far'))
        })
        playthrough('by arrival', { page: 'late/index.html?by-arrival' }, ({ beat }) => {
          beat('looks', ({ game }) => void game.find((object) => object.name !== ''))
          beat('reads', ({ game }) => void game.find('level'))
        })`,
    },
  })
  const env = { PLAYTHROUGH_DISTURB: 'blur,slow-loads' }
  const shards = []
  for (const index of [1, 2]) shards.push(await project.vitest(['--project', 'playthrough', `--shard=${index}/2`], env))
  const runsOf = ({ tests }) => new Set(tests.map(({ suite }) => suite)).size
  expect(shards.map(runsOf)).toEqual([3, 3])
  const unpassed = shards.flatMap(({ tests }) => tests).filter(({ status }) => status !== 'passed')
  expect(unpassed.map(({ suite, title, status }) => `${suite} ${title} ${status}`).sort()).toEqual([
    'by arrival [slow-loads] reads failed',
    'in a hurry [blur in "near"] far skipped',
    'in a hurry [blur in "near"] near skipped',
  ])

  const { report, output } = await sweep(project, [], env)
  expect(report.failures).toMatchObject([{ playthrough: 'by arrival', disturbance: 'slow-loads', beat: 'reads' }])
  expect(report.runs.filter(({ excuse }) => excuse)).toMatchObject([{ state: 'passed', beat: 'near' }])
  expect(output).toContain('? 1/2, 1 undecided')
})
