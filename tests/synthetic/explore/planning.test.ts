import { expect, test } from 'vitest'
import { Planner } from '../../../src/explore/planner.ts'

const ground = (x, kind = 'grass') => {
  const at = [x, 0, 0]
  return { key: `ground ${x}`, sort: 'ground', steps: [['walkTo', at]], rank: 0, at, span: 2, kinds: [kind] }
}
const act = (verb, mark?) => {
  const label = mark && `"${mark}"`
  return { key: `${verb} ${mark}`, sort: 'verb', steps: [mark ? [verb, mark] : [verb]], rank: 0, verb, mark, label }
}
const curtain = {
  key: 'wall curtain',
  sort: 'wall',
  steps: [
    ['walkTo', [2, 0, 0]],
    ['headFor', [6, 0, 0]],
  ],
  rank: 0,
  at: [2, 0, 0],
  kinds: ['curtain'],
}

function plannerFor(offers, acts = []) {
  const study = { seconds: [0, 5], body: { height: 1.7 }, acts }
  const stops = [offers, []].map((some) => ({ level: 0, features: [], offers: some }))
  return new Planner({ study, stops }, '1')
}

/** Plays all that the planner asks for, in a game that gives these answers by the key of an offer. Gives the keys. */
function exhaust(planner, answers = {}) {
  const keys: string[] = []
  for (let plan = planner.next(); plan; plan = planner.next()) {
    const [offer] = plan.offers
    const { changes = [], at, passage } = answers[offer.key] ?? {}
    const steps = offer.steps.map((step) => ({ step }))
    const tried = [{ from: 0, to: steps.length, isDone: true, changes, features: changes[0] && changes, at }]
    planner.learn(plan, { seconds: 5, steps, tried, changes: [], trail: [], contacts: [], passage })
    keys.push(offer.key)
  }
  return keys
}

test("the walkthrough's own acts are tried first", () => {
  const offers = ['well', 'tree', 'gate', 'cart'].map((id) => act('use', id))
  expect(exhaust(plannerFor(offers, [{ verb: 'use', id: 'gate' }]))[0]).toBe('use gate')
})

test('an act that gets an answer of its own is done again and again', () => {
  const keys = exhaust(plannerFor([act('use', 'totem'), act('use', 'rock')]), {
    'use totem': { changes: ['text #line Mind the lava.'] },
  })
  expect(keys.sort()).toEqual(['use rock', 'use totem', 'use totem again'])
})

test('a verb that lets go of something is tried on each kind of ground', () => {
  const planner = plannerFor([act('drop'), ground(0), ground(2), ground(4, 'pond')])
  const keys = exhaust(planner, { 'drop undefined': { changes: ['no carries "loaf"', 'thing "loaf"'] } })
  expect(keys.filter((key) => key.includes(' at ')).sort()).toEqual([
    'drop undefined at ground 0',
    'drop undefined at ground 4',
  ])
})

test.for([
  ['a curtain is', true, 1],
  ['a wall that should have held is not', false, 0],
])('the ground behind %s looked round', ([, isSoft, count]) => {
  const planner = plannerFor([ground(0), curtain])
  exhaust(planner, { 'wall curtain': { at: [6, 0, 0], passage: { isPassed: true } } })
  const found = Array.from({ length: 4 }, () => planner.takeDiscoveries(2, () => isSoft)).flat()
  expect(found.map(({ ways }) => ways[0].steps)).toEqual(Array(count).fill(curtain.steps))
})

test('offers that fail in a row, as in a pit, get one more try', () => {
  const planner = plannerFor([0, 2, 4, 6, 8].map((x) => ground(x)))
  function failAfterTheFirst() {
    const plan = planner.next()!
    const steps = plan.offers.map(({ steps: [step] }, index) => ({ step, hasFailed: index > 0 }))
    const tried = steps.map(({ hasFailed }, from) => ({ from, to: from + 1, isDone: !hasFailed, changes: [] }))
    planner.learn(plan, { seconds: 5, steps, tried, changes: [], trail: [], contacts: [], isStuck: true })
    return plan.offers
  }
  const [, ...failed] = failAfterTheFirst()
  expect(failed).toHaveLength(4)
  expect(new Set(failAfterTheFirst())).toEqual(new Set(failed))
  expect(planner.next()).toBeUndefined()
})

function prioritiesFor(features) {
  const stops = features.map((some) => ({ level: 0, features: some, offers: [] }))
  return new Planner({ study: { seconds: stops.map(() => 5), acts: [] }, stops }, '1').priorities
}

test('a thing is thrown sooner while the walkthrough still needs it', () => {
  const load = 'carries "stone"'
  const priorities = prioritiesFor([[], [load], [], []])
  const costAfter = (after) => priorities.costOf({ after, load, depth: 1, hands: new Map() }, act('throw', 'vat'))
  expect(costAfter(0)).toBe(costAfter(1))
  expect(costAfter(2)).toBeGreaterThan(costAfter(1))
})

test('a choice in a dialogue is made again sooner after an earlier beat than after a later one', () => {
  const priorities = prioritiesFor([[], [], []])
  const bye = { key: 'click #bye', sort: 'button', steps: [['click', '#bye']], rank: 0 }
  const dialogue = (after) => ({ after, load: '', depth: 1, behindMenu: new Set() })
  priorities.countTries(dialogue(1), bye, 1)
  const [earlier, same, later] = [0, 1, 2].map((after) => priorities.costOf(dialogue(after), bye))
  expect(earlier).toBeLessThan(later)
  expect(later).toBeLessThan(same)
})
