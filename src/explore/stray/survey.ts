import type { Verb } from '../../drivers/controls.ts'
import type { Run } from '../../drivers/run.ts'
import type { Id } from '../../drivers/target.ts'
import { isCanvasCovered } from '../../health/canvas.ts'
import { show } from '../../text/wording.ts'
import type { Offer, Study, Survey } from '../protocol.ts'
import { codeOf, rounded, type Mark, type Step } from '../steps.ts'
import { featuresOf, feetOf, isInWorld } from './features.ts'
import { groundOffers } from './ground-offers.ts'
import type { Stage } from './stage.ts'
import { buttonsIn, carriedIn, itemsAtHand, sightingsOf, type Sighting } from './targets.ts'

const MOST_DRAGS = 400
/** The rank of a verb with no target, which takes no walk. */
const ALONE = -0.5
const BUTTON = -0.25
/** In heights of the body. A game that walks the body itself keeps it further from things. */
const TOUCH = { byKeys: 0.2, byClicks: 0.5 }

/** What can be tried from here. It takes no tick. */
export function survey(stage: Stage, study: Study): Survey {
  const { run } = stage
  const buttons = buttonsIn(run).map(({ selector, label }): Offer => {
    const name = label ? `${selector} ${show(label)}` : selector
    return { key: `click ${selector}`, sort: 'button', steps: [['click', selector]], rank: BUTTON, label: name }
  })
  const features = featuresOf(stage, study)
  if (!isInWorld(run) || isCanvasCovered(run)) return { features, offers: buttons }

  const sightings = sightingsOf(run, study)
  const feet = feetOf(run, study)
  const ground = feet && !study.body!.flies ? groundOffers(run, study.body!, feet) : []
  const offers = [
    ...buttons,
    ...verbOffers(run, study, sightings),
    ...(feet ? sightings.map((sighting) => visit(run, study, sighting)) : []),
    ...ground,
  ]
  return { features, offers }
}

function visit(run: Run, { body }: Study, { mark, label, at, rank }: Sighting): Offer {
  const { flies, height } = body!
  const reach = TOUCH[run.definition.controls?.move === 'click' ? 'byClicks' : 'byKeys'] * height
  const step: Step = flies ? ['flyTo', mark] : ['walkTo', mark, { reach: rounded(reach, 10 * height) }]
  return { key: codeOf(step), sort: 'visit', steps: [step], rank: rank + (flies ? 0 : 0.5), at, mark, label }
}

function stepFor(verb: string, mark?: Mark): Step {
  if (mark === undefined) return verb === 'drop' || verb === 'throw' || verb === 'pour' ? [verb] : ['act', verb]
  if (verb === 'use' || verb === 'grab' || verb === 'kick' || verb === 'talkTo') return [verb, mark]
  return verb === 'pour' ? [verb, { into: mark }] : verb === 'throw' ? [verb, { at: mark }] : ['act', verb, mark]
}

function verbOffers(run: Run, study: Study, sightings: Sighting[]): Offer[] {
  const { verbs } = study
  const items = itemsAtHand(run, study)
  const { inventory, verbs: bindings = {} } = run.definition.controls ?? {}
  const offer = (verb: string, step: Step, rank: number, on?: Partial<Sighting>): Offer => {
    const { at, mark, label } = on ?? {}
    return { key: codeOf(step), sort: 'verb', steps: [step], rank, verb, at, mark, label }
  }
  const inPanel =
    inventory && 'slot' in inventory ? items.map((id: Id) => ({ mark: id, label: show(id), rank: 0 })) : []
  // With no key of its own, to talk is to use.
  const isDouble = (verb: string) => verb === 'talkTo' && !('talkTo' in bindings) && verbs.includes('use')
  const aimed = verbs.filter((verb) => !['drop', 'give', 'drag', 'jump'].includes(verb) && !isDouble(verb))
  const needsTarget = (verb: string) =>
    ['give', 'drag', 'talkTo'].includes(verb) ||
    (verb === 'use' && !study.body) ||
    (typeof bindings[verb] === 'object' && 'select' in bindings[verb])

  // Most games drop by the key that takes.
  const grabDrops = carriedIn(run).length > 0 && !verbs.includes('drop') && !(bindings.grab as Verb | undefined)?.select
  const alone = verbs.filter((verb) => !needsTarget(verb)).map((verb) => (verb === 'grab' && grabDrops ? 'drop' : verb))
  const offers = alone.map((verb) => offer(verb, stepFor(verb), ALONE))
  if (inventory && 'keys' in inventory) offers.push(...items.map((item) => offer('equip', ['equip', item], 0)))
  for (const target of [...sightings, ...inPanel]) {
    const { mark, rank } = target
    offers.push(...aimed.map((verb) => offer(verb, stepFor(verb, mark), rank, target)))
    for (const item of items.filter((each) => each !== mark)) {
      if (verbs.includes('use')) offers.push(offer('use', ['use', mark, { with: item }], rank + 0.5, target))
      if (verbs.includes('give')) offers.push(offer('give', ['give', item, { to: mark }], rank + 0.5, target))
    }
  }
  if (!verbs.includes('drag')) return offers
  const likeliest = sightings.toSorted((a, b) => a.rank - b.rank).slice(0, Math.sqrt(MOST_DRAGS))
  for (const source of likeliest) {
    for (const { mark: to, rank } of likeliest) {
      if (to !== source.mark && !Array.isArray(source.mark))
        offers.push(offer('drag', ['drag', source.mark, { to }], source.rank + rank, source))
    }
  }
  return offers
}
