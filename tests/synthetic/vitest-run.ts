import { spawn } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'
import { buildIfStale } from '../../scripts/build-if-stale.js'

export const REPO = fileURLToPath(new URL('../..', import.meta.url))

export const configWith = (options = '', rest = '') => `
import { defineConfig } from 'vitest/config'
import { playthroughs } from 'vitest-playthrough/plugin'
export default defineConfig({ plugins: [playthroughs(${options})], ${rest} })
`

/** One nested run for many tests: the first test that asks does the work, and the others get its result. */
export function shared<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let result: Promise<Result> | undefined
  return () => (result ??= work())
}

/**
 * A user's project in a temporary folder, with the built package installed. It is removed when the test ends.
 * `copy` maps a folder of the project to the folder of this repository that is copied there.
 */
export function makeProject({
  files = {},
  copy = {},
}: {
  files?: Record<string, string | Uint8Array>
  copy?: Record<string, string>
}) {
  buildIfStale(REPO)
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'project-')))
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }))
  const modules = join(root, 'node_modules')
  for (const name of ['dist', 'package.json']) {
    fs.cpSync(join(REPO, name), join(modules, 'vitest-playthrough', name), { recursive: true })
  }
  for (const name of fs.readdirSync(join(REPO, 'node_modules'))) {
    if (!name.startsWith('.')) fs.symlinkSync(join(REPO, 'node_modules', name), join(modules, name))
  }
  fs.mkdirSync(join(modules, '.bin'))
  for (const name of fs.readdirSync(join(REPO, 'node_modules/.bin')))
    fs.symlinkSync(join(REPO, 'node_modules/.bin', name), join(modules, '.bin', name))
  fs.symlinkSync(join(modules, 'vitest-playthrough/dist/cli/main.js'), join(modules, '.bin/playthrough'))
  for (const [to, from] of Object.entries(copy)) fs.cpSync(join(REPO, from), join(root, to), { recursive: true })

  const write = (path: string, content: string | Uint8Array) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true })
    fs.writeFileSync(join(root, path), content)
  }
  const all = { 'package.json': '{ "type": "module" }', 'vitest.config.ts': configWith(), ...files }
  for (const [path, content] of Object.entries(all)) write(path, content)

  /** Starts a program in the project. `output` grows as it prints. */
  function start(command: string, args: string[], env: Record<string, string> = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => /^(PATH|HOME|TMPDIR|SystemRoot)$/i.test(name))
    // A trace takes seconds to draw, which most tests have no use for.
    const settings = { ...Object.fromEntries(inherited), PLAYTHROUGH_TRACE: 'off', ...env }
    const child = spawn(command, args, { cwd: root, env: settings, detached: true })
    const printed = { stdout: '', output: '' }
    child.stdout.on('data', (text) =>
      Object.assign(printed, { stdout: printed.stdout + text, output: printed.output + text }),
    )
    child.stderr.on('data', (text) => (printed.output += text))
    const ended = new Promise<number | null>((resolve, reject) => child.on('close', resolve).on('error', reject))
    onTestFinished(() => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, 'SIGKILL')
    })
    return { child, printed, ended }
  }

  async function run(command: string, args: string[], env?: Record<string, string>) {
    const { printed, ended } = start(command, args, env)
    return { code: await ended, ...printed }
  }

  /** `vitest run` with these arguments. `tests` is what its JSON report says, in order. */
  async function vitest(args: string[], env?: Record<string, string>) {
    const report = join(root, 'report.json')
    fs.rmSync(report, { force: true })
    const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`]
    const result = await run(process.execPath, [VITEST, 'run', ...args, ...reporters], env)
    const { testResults = [] } = fs.existsSync(report) ? JSON.parse(fs.readFileSync(report, 'utf8')) : {}
    const tests: { suite: string; suites: string[]; title: string; status: string; message: string; meta: any }[] =
      testResults
        .flatMap((file: any) => file.assertionResults)
        .map(({ ancestorTitles, title, status, failureMessages, meta }: any) => {
          return {
            suite: ancestorTitles.at(-1),
            suites: ancestorTitles,
            title,
            status,
            message: (failureMessages ?? []).join('\n'),
            meta,
          }
        })
    return { ...result, tests }
  }

  return { root, write, start, run, vitest }
}

export const VITEST = join(REPO, 'node_modules/vitest/vitest.mjs')
