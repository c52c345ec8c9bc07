import { Vector3 } from 'three'
import type { Run } from '../../drivers/run.ts'
import type { Id } from '../../drivers/target.ts'
import { isCanvasCovered } from '../../health/canvas.ts'
import { show } from '../../text/wording.ts'
import type { Offer, Study, Survey } from '../protocol.ts'
import { codeOf, rounded, type Mark, type Step } from '../steps.ts'
import { featuresOf, feetOf, isInWorld } from './features.ts'
import { groundOffers } from './ground-offers.ts'
import { buttonsIn, carriedIn, itemsAtHand, sightingsOf, type Sighting } from './targets.ts'

const MOST_DRAGS = 400
/** In heights of the body. */
const TOUCH = 0.2

/** What can be tried from here. It takes no tick. */
export function survey(run: Run, study: Study): Survey {
  const buttons = buttonsIn(run).map(({ selector, label }): Offer => {
    const name = label ? `${selector} ${show(label)}` : selector
    return { key: `click ${selector}`, sort: 'button', steps: [['click', selector]], rank: 0, label: name }
  })
  const features = featuresOf(run, study)
  if (!isInWorld(run) || isCanvasCovered(run)) return { features, offers: buttons }

  const sightings = sightingsOf(run, study)
  const feet = feetOf(run, study)
  const ground = feet && !study.body!.flies ? groundOffers(run, study.body!, feet) : []
  const offers = [
    ...buttons,
    ...verbOffers(run, study, sightings),
    ...(feet ? sightings.map((sighting) => visit(study, sighting)) : []),
    ...ground,
    ...(carriedIn(run).length > 0 && study.verbs.includes('grab') ? dropsOn(ground) : []),
  ]
  return { features, offers }
}

function visit({ body }: Study, { mark, label, at, rank }: Sighting): Offer {
  const { flies, height } = body!
  const step: Step = flies ? ['flyTo', mark] : ['walkTo', mark, { reach: rounded(TOUCH * height, 10 * height) }]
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
  const aimed = verbs.filter((verb) => !['drop', 'give', 'drag', 'jump'].includes(verb))
  const needsTarget = (verb: string) =>
    ['give', 'drag', 'talkTo'].includes(verb) ||
    (verb === 'use' && !study.body) ||
    (typeof bindings[verb] === 'object' && 'select' in bindings[verb])

  const offers = verbs.filter((verb) => !needsTarget(verb)).map((verb) => offer(verb, stepFor(verb), 0))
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

/** What is carried may be lost where it is let go: at an edge, on another kind of ground, or against a wall. */
function dropsOn(ground: Offer[]): Offer[] {
  const kinds = new Set<string>()
  return ground.flatMap(({ key, sort, steps, at, rank }) => {
    if (key.endsWith('wildly')) return []
    const kind = sort === 'ground' ? key.replace(/ground \S+/, '') : sort
    const isFirst = !kinds.has(kind)
    kinds.add(kind)
    if (sort === 'ground' && !isFirst) return []
    const way = sort === 'edge' ? [steps[0], ['headFor', brinkOf(steps)] as Step] : steps
    const offer: Offer = {
      key: `drop ${key}`,
      sort: 'verb',
      steps: [...way, ['drop']],
      rank: rank + 1,
      at,
      verb: 'drop',
    }
    return isFirst ? offer : { ...offer, rank: rank + (sort === 'edge' ? 2 : 2.5) }
  })
}

/** A little way along a push, so that the body faces the edge and stays on top. */
function brinkOf([[, from, { reach }], [, to]]: any[]): number[] {
  const [stand, goal] = [from, to].map((place) => new Vector3(...place))
  const brink = goal
    .sub(stand)
    .setLength(2.5 * reach)
    .add(stand)
  return brink.toArray().map((value) => rounded(value, 5 * reach))
}
