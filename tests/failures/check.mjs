// Usage: node check.mjs <expected.json>, in a project that has the package installed and the cases in place.
import { spawn } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'

if (!process.argv[2]) throw new Error('usage: node check.mjs <expected.json>')
const cases = Object.entries(JSON.parse(readFileSync(process.argv[2], 'utf8')))
const vitest = join(dirname(createRequire(resolve('package.json')).resolve('vitest/package.json')), 'vitest.mjs')
const reports = mkdtempSync(join(tmpdir(), 'failures-'))
let child
// The child leads a process group of its own, so that a spinning worker ends with it.
const kill = () => {
  try {
    process.kill(-child.pid, 'SIGKILL')
  } catch {}
}
process.on('exit', () => rmSync(reports, { recursive: true, force: true }))
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => (kill(), process.exit(1)))

const run = (args) =>
  new Promise((done, fail) => {
    child = spawn(process.execPath, [vitest, 'run', '--project', 'playthrough', ...args], {
      stdio: 'ignore',
      detached: true,
    })
    const timer = setTimeout(() => (kill(), done('hung')), 60_000)
    child.on('error', fail).on('exit', (code) => (clearTimeout(timer), done(code)))
  })

// What a message says, less code frames, stack frames outside the game, and the case's own path and query.
const said = (text, name) =>
  stripVTControlCharacters(text)
    .split('\n')
    .filter(
      (line) =>
        !/^\s*>?\s*\d+\s*[|│]/.test(line) &&
        (!/^\s*(at|❯) .*(:\d+:\d+|<anonymous>|\(index \d+)\)?$/.test(line) || line.includes('yard/')),
    )
    .join('\n')
    .replaceAll(process.cwd(), '')
    .replaceAll(name, '')
    .replace(/fault=[\w-]+/g, '')
    .toLowerCase()

async function judge(name, { names, args = [] }) {
  const file = [`${name}.playthrough.ts`, `playthroughs/${name}.playthrough.ts`].find((path) => existsSync(path))
  if (!file) return 'has no case file'
  const report = join(reports, `${name}.json`)
  const code = await run([file, ...args, '--reporter=default', '--reporter=json', `--outputFile=${report}`])
  if (code === 'hung') return 'hung, and was killed after 60 s'
  if (code === 0) return 'exited 0'
  if (!existsSync(report)) return `ended (${code ?? 'by a signal'}) without a report`
  const result = JSON.parse(readFileSync(report, 'utf8')).testResults.find((one) => one.name.endsWith(`/${file}`))
  if (!result) return 'is not in the report'

  const beats = [...readFileSync(file, 'utf8').matchAll(/\bbeat\('([^']+)'/g)].map((match) => match[1])
  const red = beats.find((beat) => beat.startsWith('RED '))
  const testsOf = (beat) => result.assertionResults.filter((test) => test.title.includes(beat))
  for (const beat of beats) {
    const want = beat === red ? 'failed' : beat.startsWith('SKIPPED ') ? 'skipped' : 'passed'
    const got = testsOf(beat).map((test) => test.status)
    if (red && !got.length) return `"${beat}" is not in the report` // a script refused whole has no tests
    if (got.some((status) => status !== want)) return `"${beat}" should be ${want}, but is ${got.join(', ')}`
  }
  const messages = (red ? testsOf(red) : result.assertionResults).flatMap((test) => test.failureMessages ?? [])
  const text = said([red ? '' : result.message, ...messages].join('\n'), name).trim()
  const missing = names.filter((word) => !text.includes(word.toLowerCase()))
  if (missing.length)
    return `did not name ${JSON.stringify(missing)}: ${text.split('\n')[0].slice(0, 160) || '(no message)'}`
}

let good = 0
for (const [name, expected] of cases) {
  const fault = await judge(name, expected)
  if (fault) console.log(`${name}: ${fault}`)
  else good++
}
console.log(`${good} of ${cases.length} fail as they should`)
process.exit(good > 0 && good === cases.length ? 0 : 1)
