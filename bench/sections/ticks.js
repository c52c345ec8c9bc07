import { printTable, spread, verdict } from '../measure/figures.js'
import { vitestRun } from '../measure/project.js'

const WAYS = { bare: 'an awaited `setImmediate`', ticks: '`game.tick(n)`', calls: '`game.tick()`, once a tick' }

/** A tick's fixed cost. */
export async function ticks({ node }) {
  const { reports } = await node(vitestRun('ticks'))
  const rates = (way) => reports.map((one) => one[way])
  const rows = Object.entries(WAYS).map(([way, name]) => ({
    Way: name,
    'Thousands a second': spread(rates(way), 1000),
  }))
  printTable('Ticks of a game that renders an empty scene', rows)
  const over = (way) => reports.map((one) => one[way] / one.bare)
  return [
    verdict('empty scene: ticks a second, over `setImmediate`', over('ticks'), { least: 0.3 }),
    verdict('the same, with a call for each tick', over('calls')),
  ]
}
