import { execFile } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { checkFailures } from '../acceptance/check-failures.ts'
import { PAGE } from '../synthetic/beats/bell.ts'
import { TSC, tsconfigWith } from '../synthetic/type-check.ts'
import { coverageFlags, COVERED_GAME, expectTrueCoverage } from '../acceptance/covered-game.ts'
import { configWith, REPO, shared } from '../synthetic/vitest-run.ts'

const TIMEOUT = 20 * 60_000
const top = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'install-')))
const sources = { 'npm pack': '', git: '' }

/** A new folder, and a way to run a command there as a user would, with `node` first on the PATH. */
function folder(name: string, files: Record<string, string | object>, node = process.execPath) {
  const dir = join(top, name)
  fs.mkdirSync(dir)
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(dir, path)), { recursive: true })
    fs.writeFileSync(join(dir, path), typeof content === 'string' ? content : JSON.stringify(content))
  }
  const own = Object.entries(process.env).filter(
    ([key]) => !/^(VITEST|PLAYTHROUGH|NODE_ENV$|npm_(?!config_)|npm_config_local)/.test(key),
  )
  const PATH = [dirname(node), ...process.env.PATH!.split(delimiter).filter((one) => !one.startsWith(REPO))]
  const env = { ...Object.fromEntries(own), PATH: PATH.join(delimiter), NO_COLOR: '1' }
  const attempt = (command: string, args: string[], more = {}) =>
    new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
      const options = { cwd: dir, env: { ...env, ...more }, timeout: TIMEOUT }
      const child = execFile(command, args, options, (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      )
      child.stdin!.end()
    })
  async function run(command: string, args: string[], { status: wanted = 0, only = '', ...more } = {}) {
    const { status, stdout, stderr } = await attempt(command, args, more)
    const output = `${stdout}${stderr}`
    expect(status, `${command} ${args.join(' ')}\n${output}`).toBe(wanted)
    return only === 'stdout' ? stdout : output
  }
  const install = (...names: string[]) => run('npm', ['install', '-D', '--no-audit', '--prefer-offline', ...names])
  return { dir, attempt, run, install }
}

const nodeOf = (major: number) =>
  shared(async () => {
    if (process.version.startsWith(`v${major}.`)) return process.execPath
    const { dir, install } = folder(`node-${major}`, { 'package.json': { allowScripts: { node: true } } })
    await install(`node@${major}`)
    return join(dir, 'node_modules/node/bin/node')
  })
const NODES = { 20: nodeOf(20), 22: nodeOf(22) }

beforeAll(async () => {
  const repo = folder('repo', {})
  // What is not yet committed is tried too.
  const listed = await repo.run('git', ['-C', REPO, 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  for (const name of listed.split('\0').filter((path) => path && fs.existsSync(join(REPO, path))))
    fs.cpSync(join(REPO, name), join(repo.dir, name))
  await repo.run('git', ['init'])
  await repo.run('git', ['add', '.'])
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com']
  await repo.run('git', [...author, 'commit', '--no-gpg-sign', '-m', 'All'])
  sources.git = `git+${pathToFileURL(repo.dir).href}`
  await repo.run('npm', ['pack', REPO, '--pack-destination', top])
  sources['npm pack'] = join(top, `${manifest.name}-${manifest.version}.tgz`)
}, TIMEOUT)

afterAll(() => fs.rmSync(top, { recursive: true, force: true }), TIMEOUT)

test.concurrent.for([
  { from: 'npm pack', language: 'js', vitest: 4, node: 20 },
  { from: 'git', language: 'ts', vitest: 4, node: 20 },
  { from: 'npm pack', language: 'js', vitest: 5, node: 22 },
  { from: 'npm pack', language: 'ts', vitest: 5, node: 22 },
])(
  'from $from, a $language game on Vitest $vitest and Node $node goes from install to green, and to red',
  { timeout: TIMEOUT },
  async ({ from, language, vitest, node }) => {
    const isTyped = language === 'ts'
    const files = isTyped
      ? {
          'package.json': { type: 'module' },
          'tsconfig.json': tsconfigWith({ allowImportingTsExtensions: false }),
          'vite.config.ts':
            "import { defineConfig } from 'vite'\nexport default defineConfig(() => ({ base: './' }))\n",
        }
      : { 'package.json': {} }
    const { dir, attempt, run, install } = folder(`${language}-${vitest}`, files, await NODES[node]())
    for (const name of ['index.html', 'game.js']) fs.cpSync(join(REPO, 'tests/games/courtyard', name), join(dir, name))
    await install(
      sources[from],
      `vitest@${vitest}`,
      'three',
      ...(isTyped ? ['@types/three', `@types/node@${node}`] : []),
    )
    const npx = (line: string, options?: object) => run('npx', ['--no', '--', ...line.split(' ')], options)
    expect(await npx('vitest --version')).toMatch(new RegExp(`vitest/${vitest}\\..* node-v${node}\\.`))

    expect(await npx('playthrough init')).toContain(`Wrote playthroughs/first.playthrough.${language}`)
    expect(await npx('vitest run --project playthrough')).toMatch(/presses W, and the camera moves[^]*Tests +4 passed/)
    if (isTyped) {
      await run(process.execPath, [TSC])
      // Our declarations name no package that only we have installed. Those of others are not ours to mend.
      const { stdout } = await attempt(process.execPath, [TSC, '--skipLibCheck', 'false'])
      expect(stdout).not.toMatch(/^node_modules\/vitest-playthrough\//m)
    }
    expect(await npx('playthrough describe')).toContain('#play  "Play"')
    await npx('playthrough sweep --seeds 1..2 --workers 1')
    expect(await npx('playthrough replay', { status: 1 })).toContain('npm install -D playwright-core')
    if (!isTyped) {
      await install('playwright-core')
      expect(await npx('playthrough replay')).toMatch(/in Chromium[^]*Tests +4 passed/)
    }

    const game = join(dir, 'game.js')
    fs.writeFileSync(game, fs.readFileSync(game, 'utf8').replaceAll('KeyW', 'KeyI'))
    expect(await npx('vitest run --project playthrough', { status: 1 })).toContain('`achieves` still does not hold')
  },
)

test.concurrent('on Vitest 5, both providers count the lines that a page plays', { timeout: TIMEOUT }, async () => {
  const files = { 'package.json': { type: 'module' }, 'vitest.config.js': configWith(), ...COVERED_GAME }
  const { dir, run, install } = folder('coverage', files, await NODES[22]())
  await install(sources['npm pack'], 'three', 'vitest@5', '@vitest/coverage-v8@5', '@vitest/coverage-istanbul@5')
  for (const provider of ['v8', 'istanbul']) {
    await run('npx', ['--no', '--', 'vitest', 'run', ...coverageFlags(provider)])
    expectTrueCoverage(fs.readFileSync(join(dir, 'coverage/lcov.info'), 'utf8'))
  }
})

test.concurrent(
  'the package adds at most 55 MB to a project that has Vitest and three',
  { timeout: TIMEOUT },
  async () => {
    const { run, install } = folder('size', { 'package.json': {} })
    const megabytes = async () => (Number.parseInt(await run('du', ['-sk', 'node_modules'])) * 1024) / 1e6
    await install('vitest@4', 'three')
    const before = await megabytes()
    await install(sources['npm pack'])
    expect((await megabytes()) - before).toBeLessThanOrEqual(55)
  },
)

test.concurrent(
  'on Vitest 5, the flags, the reporters and the private members behave',
  { timeout: TIMEOUT },
  async () => {
    const config = (rest = '') => `import { playthroughs } from 'vitest-playthrough/plugin'
    export default { plugins: [playthroughs()], ${rest} }`
    const script = (name: string) => `import { playthrough } from 'vitest-playthrough'
    playthrough('${name}', { page: 'index.html', ready: () => true }, ({ beat }) => {
      for (const times of ['1', '2', '3']) {
        beat('${name} ' + times, { achieves: ({ game }) => game.text('#rings') === times }, ({ game }) => game.keyboard.press('KeyB'))
      }
    })`
    const copied = ['src/plugin/vitest-internals.ts', 'tests/synthetic/plugin/internals.test.ts']
    const files = {
      'package.json': { type: 'module' },
      'vitest.config.js': "export default { test: { projects: ['game'] } }",
      'game/vitest.config.js': config(),
      'game/parsed.config.js': config("test: { reporters: [['json', { stdout: true }]] }"),
      'game/index.html': `${PAGE}<script type="module" src="rules.js"></script>`,
      'game/rules.js': '',
      'game/playthroughs/a.playthrough.js': script('plain'),
      'game/playthroughs/local/b.playthrough.js': script('local'),
      'game/mock.test.js': `import { expect, test, vi } from 'vitest'
      import { boot } from 'vitest-playthrough'
      vi.mock('./rules.js')
      test('mock', () => expect(boot({ page: 'index.html', ready: () => true })).rejects.toThrow('has no effect'))`,
      ...Object.fromEntries(copied.map((path) => [`copy/${path}`, fs.readFileSync(join(REPO, path), 'utf8')])),
      'copy/vitest.config.js': 'export default { test: { testTimeout: 60_000 } }',
    }
    const { dir, run, install } = folder('runner', files, await NODES[22]())
    await install(sources['npm pack'], 'vitest@5', 'three')
    const vitest = (line: string, options?: object) =>
      run('node', ['node_modules/vitest/vitest.mjs', ...line.split(' ')], options)

    expect(await vitest('run --root copy')).toMatch(/Test Files +1 passed/)

    expect(await vitest('run')).toMatch(/Tests +1 passed \(1\)/)
    expect(await vitest('run --project game')).toMatch(/Tests +1 passed \(1\)/)
    expect(await vitest('run --project *(playthrough)')).toMatch(/✓ plain 3[^]*Tests +4 passed \(4\)/)
    expect(await vitest('run --project playthrough', { status: 1 })).toContain('Move it to the root config')

    const play = '--root game --project playthrough'
    expect((await vitest(`list ${play}`)).match(/(?<=> plain > ).*/g)).toEqual([
      'boots',
      'plain 1',
      'plain 2',
      'plain 3',
    ])
    expect(await vitest(`run ${play} -t plain.2`)).toMatch(/Tests +3 passed \| 1 skipped \(4\)/)
    expect(await vitest(`related rules.js --run ${play}`)).toMatch(/Affected +1 of 1 test files/)
    expect(await vitest(`related README.md --run ${play}`)).not.toContain('plain')

    // Vitest 5 writes its JSON to a file, unless the reporter is given `stdout`.
    const stdoutOf = (flags: string) => vitest(`run ${play} ${flags}`, { only: 'stdout' })
    expect(await stdoutOf('--reporter=json')).toMatch(/✓ plain 3[^]*JSON report written to/)
    expect(JSON.parse(await stdoutOf('--config parsed.config.js')).numPassedTests).toBe(4)

    fs.cpSync(join(REPO, 'tests/verdicts/shed'), join(dir, 'shed'), { recursive: true })
    expect(await run('bash', [join(REPO, 'tests/verdicts/runner.sh')])).toContain('15 of 15 runner checks hold')
  },
)

test.concurrent('on Vitest 5, each of the failures fails as it should', { timeout: TIMEOUT }, async () => {
  const { dir, run, install } = folder(
    'failures',
    {
      'package.json': { type: 'module' },
      'vitest.config.js': `import { playthroughs } from 'vitest-playthrough/plugin'
        export default { plugins: [playthroughs({ dir: '.' })] }`,
    },
    await NODES[22](),
  )
  fs.cpSync(join(REPO, 'tests/failures'), dir, { recursive: true })
  await install(sources['npm pack'], 'vitest@5', 'three')
  await checkFailures({
    write: (path, content) => fs.writeFileSync(join(dir, path), content),
    node: (args, env) => run('node', args, env),
  })
})
