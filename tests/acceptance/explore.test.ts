import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { configWith, makeProject } from '../synthetic/vitest-run.ts'

const CLI = 'node_modules/vitest-playthrough/dist/cli/main.js'
const SLOW = { timeout: 600_000 }

const games = () =>
  makeProject({
    copy: { farm: 'tests/explore/farm', keep: 'tests/synthetic/explore/keep', board: 'tests/synthetic/explore/board' },
    files: { 'vitest.config.ts': configWith("{ dir: '.' }") },
  })

const readIn = (project, path) => readFileSync(join(project.root, path), 'utf8')

async function explore(project, args, env?) {
  const result = await project.run(process.execPath, [CLI, 'explore', ...args, '--json', 'found.json'], env)
  return { ...result, report: JSON.parse(readIn(project, 'found.json')) }
}

const kindsOf = ({ findings }) => findings.map(({ kind }) => kind).sort()
const ALL_KINDS = ['error', 'out-of-world', 'soft-lock', 'through-wall', 'trapped']

// tests/explore/check.mjs explores each fault by itself, which takes several minutes.
test('the farm has a finding for each fault, whose command passes on the healthy farm', SLOW, async () => {
  const project = games()
  const source = readIn(project, 'farm/game.js')
  // Through the loose panel the bell can be rung with no key, so that fault is left to a run of its own.
  project.write('farm/game.js', source.replaceAll(/fault (===|!==) '(?!loose-panel)[a-z-]+'/g, "fault $1 'all'"))
  const { code, output, report } = await explore(project, ['farm'], { FAULT: 'all' })
  const panel = await explore(project, ['farm', '--budget', '900s'], { FAULT: 'loose-panel' })
  const findings = [...report.findings, ...panel.report.findings]
  expect(kindsOf({ findings })).toEqual(ALL_KINDS)
  expect(code).toBe(1)
  expect(output).toMatch(
    /✗ soft-lock, after "takes the key"\n +await player.use\('brazier'\)\n +then "unlocks the gate" fails/,
  )
  for (const { steps, repeat } of findings) {
    expect(steps.length).toBeLessThanOrEqual(3)
    expect(await project.run('sh', ['-c', repeat])).toMatchObject({ code: 0 })
  }
  const ignoring = "ignore: ({ name, position }) => name === 'fence' && position.x === 10.5, controls:"
  project.write('farm/farm.ts', readIn(project, 'farm/farm.ts').replace('controls:', ignoring))
  const [{ repeat }] = panel.report.findings
  expect(await project.run('sh', ['-c', repeat], { FAULT: 'loose-panel' })).toMatchObject({ code: 0 })
  const page = readIn(project, report.page)
  expect(page.match(/class="pin" href/g)).toHaveLength(1)
  expect(page).toMatch(/<path class="covered" d="M/)
})

test('a game seen from above, in pixels, has the same five kinds, and none when it is healthy', SLOW, async () => {
  const project = games()
  const broken = await explore(project, ['keep', '--budget', '700s'], { FAULTS: 'ghost,gap,mute,wish,cell' })
  expect(kindsOf(broken.report)).toEqual(ALL_KINDS)
  const { repeat, hint } = broken.report.findings.find(({ kind }) => kind === 'through-wall')
  expect(hint).toContain('`ignore`')
  expect(await project.run('sh', ['-c', repeat], { FAULTS: 'ghost' })).toMatchObject({ code: 1 })

  expect(await explore(project, ['keep', '--budget', '700s'])).toMatchObject({ code: 0, report: { findings: [] } })
})

test('a death is a finding that names `lost`, until `lost` says that it is fair', SLOW, async () => {
  const project = games()
  const { report } = await explore(project, ['keep', '--budget', '400s'], { NO_LOST: '1' })
  expect(report.findings).toMatchObject([{ kind: 'soft-lock', hint: expect.stringContaining('`lost`') }])
  expect(await project.run('sh', ['-c', report.findings[0].repeat])).toMatchObject({ code: 0 })
})

test(
  'a board is explored by its targets and buttons, with the same report on one worker as on three',
  SLOW,
  async () => {
    const project = games()
    const env = { FAULTS: 'hint,stuck', PLAYTHROUGH_TRACE: '' }
    const { report } = await explore(project, ['board', '--budget', '300s', '--workers', '1'], env)
    expect(report.findings.map(({ kind, steps }) => [kind, ...steps].join(': ')).sort()).toEqual([
      "error: await player.click('#hint')",
      'soft-lock: await player.use([1, 0, 1])',
    ])
    expect(readIn(project, report.findings[0].trace)).toContain('<section id="failure"')
    expect(readIn(project, report.page)).toContain('light the board&#39;s top row')
    expect((await explore(project, ['board', '--budget', '300s', '--workers', '3'], env)).report).toEqual(report)
    expect(await explore(project, ['board', '--budget', '200s'])).toMatchObject({ code: 0, report: { findings: [] } })
  },
)

test('a walkthrough that fails by itself is reported as that, and not explored', async () => {
  const project = games()
  project.write('board/game.js', readIn(project, 'board/game.js').replace("'Solved'", "'Done'"))
  const { code, output, report } = await explore(project, ['board'])
  expect(output).toContain('the walkthrough fails by itself, at "solves it", and is not explored')
  expect(report).toMatchObject({ findings: [], playthroughs: [{ strays: 0, failure: { beat: 'solves it' } }] })
  expect(code).toBe(1)
})

test('a `lost` that always holds is refused, since it would silence everything', async () => {
  const project = games()
  const file = 'board/board.playthrough.js'
  project.write(file, readIn(project, file).replace('fps: 20,', 'fps: 20, lost: (game) => game.text("#status"),'))
  const { code, output } = await project.run(process.execPath, [CLI, 'explore', 'board'])
  expect(output).toContain('`lost` holds all through the walkthrough')
  expect(code).toBe(1)
})

test('Ctrl-C prints what has been found', async () => {
  const project = games()
  const args = [CLI, 'explore', 'keep', '--budget', '3000s', '--json', 'found.json']
  const { child, printed, ended } = project.start(process.execPath, args, { FAULTS: 'mute' })
  await vi.waitFor(() => expect(printed.output).toContain('1 finding'), { timeout: 100_000 })
  process.kill(-child.pid!, 'SIGINT')
  expect(await ended).toBe(130)
  expect(printed.output).toMatch(/✗ error, after.*1 finding; interrupted/s)
  expect(JSON.parse(readIn(project, 'found.json'))).toMatchObject({ interrupted: true, findings: [{ kind: 'error' }] })
})

test.for([
  ['--budget', 'soon'],
  ['--budget', '0s'],
  ['--seed', '1..5'],
  ['--workers', '0'],
  ['--repeat', 'e1.abc'],
])('%s %s is refused by name', async ([flag, value]) => {
  const { code, output } = await games().run(process.execPath, [CLI, 'explore', flag, value])
  expect(output).toContain(`${flag} takes`)
  expect(code).toBe(2)
})
