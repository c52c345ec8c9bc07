import { availableParallelism, cpus, loadavg, totalmem } from 'node:os'
import { parseArgs } from 'node:util'
import { printTable } from './measure/figures.js'
import { makeProject } from './measure/project.js'
import { chase } from './sections/chase.js'
import { health } from './sections/health.js'
import { parts } from './sections/parts.js'
import { play } from './sections/play.js'
import { release } from './sections/release.js'
import { scale } from './sections/scale.js'
import { steer } from './sections/steer.js'
import { soak, sweep } from './sections/sweep.js'
import { ticks } from './sections/ticks.js'

const USUAL = { play, health, steer, chase, ticks, sweep, scale, release }
const EXTRA = { soak, ...parts }
const SECTIONS = { ...USUAL, ...EXTRA }
const USAGE = `Usage: npm run bench -- [sections] [--rounds N]

  By default:   ${Object.keys(USUAL).join(', ')}
  When named:   ${Object.keys(EXTRA).join(', ')}`

const options = { rounds: { type: 'string', default: '5' }, help: { type: 'boolean' } }
const { values, positionals } = parseArgs({ options, allowPositionals: true })
if (values.help || !/^[1-9]\d*$/.test(values.rounds) || !positionals.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.log(USAGE)
  process.exit(values.help ? 0 : 2)
}

const machine = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB`
console.log(`Node ${process.version} on ${process.platform}, ${machine}, load ${loadavg()[0].toFixed(1)}.`)
console.log('A figure is the median, with the least and the most in brackets.')

const project = makeProject()
try {
  const verdicts = []
  for (const name of positionals.length > 0 ? positionals : Object.keys(USUAL)) {
    verdicts.push(...(await SECTIONS[name](project, Number(values.rounds))))
  }
  if (verdicts.length > 0) printTable('Ratios', verdicts)
} finally {
  project.remove()
}
