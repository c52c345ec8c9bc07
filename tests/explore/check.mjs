// Usage: node check.mjs [seed], in a project whose root holds this folder's game and expected.json.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync } from 'node:fs'

const faults = Object.entries(JSON.parse(readFileSync('expected.json', 'utf8')))
const shell = (command, fault) =>
  spawnSync(command, { shell: true, stdio: 'ignore', timeout: 240_000, env: { ...process.env, FAULT: fault } }).status

function explore(file, fault) {
  rmSync('report.json', { force: true })
  const status = shell(
    `npx --no playthrough explore ${file} --seed ${Number(process.argv[2] ?? 1)} --json report.json`,
    fault,
  )
  return { status, findings: existsSync('report.json') ? JSON.parse(readFileSync('report.json', 'utf8')).findings : [] }
}

function judgeHealthy(file) {
  const { status, findings } = explore(file, '')
  if (findings.length > 0) return `the healthy game has findings: ${findings.map(({ kind }) => kind).join(', ')}`
  if (status !== 0) return `it exits ${status}`
}

function judgeFault(fault, { file, kind }) {
  const { status, findings } = explore(file, fault)
  const found = findings.find((finding) => finding.kind === kind)
  if (status !== 1 || !found) return `no ${kind} was found`
  if (found.steps.length > 6) return `the way there takes ${found.steps.length} steps`
  if (shell(found.repeat, fault) !== 1) return 'the repeat command does not fail'
  if (shell(found.repeat, '') !== 0) return 'the repeat command fails on the healthy game too'
}

const files = [...new Set(faults.map(([, { file }]) => file))]
const verdicts = [
  ...files.map((file) => [file, judgeHealthy(file)]),
  ...faults.map(([fault, expected]) => [fault, judgeFault(fault, expected)]),
]
const wrong = verdicts.filter(([, problem]) => problem)
for (const [name, problem] of wrong) console.log(`${name}: ${problem}`)
console.log(`${verdicts.length - wrong.length} of ${verdicts.length} games are judged rightly`)
process.exit(wrong.length === 0 ? 0 : 1)
