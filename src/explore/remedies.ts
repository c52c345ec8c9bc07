// A walkthrough that fails after a stray may only be clumsy. These are the things that a person would try next.

import { isSlight } from './changes.ts'
import type { Errand, Offer, Outcome, Stray, Survey, Tour } from './protocol.ts'
import { distance, isMove, literal, type Place, type Step } from './steps.ts'

export type Send = (errand: Errand) => Promise<Outcome>

/** A stray after which the walkthrough has failed. */
export interface Case {
  tour: Tour
  stray: Stray
  outcome: Outcome
  send: Send
}

/** What to do after the stray, and how to go on from there. */
export interface Remedy {
  steps: Step[]
  ending: Errand['ending']
}

const MOST = { buttons: 8, verbs: 16, places: 24, pushes: 24, clicks: 8 }
/** So many runs are played at a time, whatever the number of workers, and each is given so many offers. */
const BATCH = 4
const IN_A_RUN = 10
/** In heights of the body: how far from the ground of a trap a thing may be that gets the body out. */
const AT_HAND = 2
const PATIENCE: Step = ['tick', '30s']

const stepsOf = (offers: Offer[]) => offers.map(({ steps }) => steps)
const distinct = <T>(items: T[]) => [...new Map(items.map((item) => [literal(item), item])).values()]

/** A trap that kills has a way out. */
const helps = ({ outcome }: Case, { isWon, isBack, isLost }: Outcome) =>
  Boolean(isWon || isBack || (isLost && outcome.defeat!.isCutOff))

export async function works(given: Case, { steps, ending }: Remedy): Promise<boolean> {
  const { stray, send } = given
  return helps(given, await send({ ...stray, steps: [...stray.steps, ...steps], ending }))
}

/** Something more that a player can do, which lets the game be won after all. The likeliest are tried first. */
export async function findRemedy(given: Case): Promise<Remedy | undefined> {
  const { tour, stray, outcome, send } = given
  const ending = outcome.defeat!.isCutOff ? 'back' : 'finish'
  const { survey = { features: [], offers: [] } } = await send({ ...stray, ending: 'survey' })
  const { offers } = survey
  const alone = (ways: Step[][]) => firstThatWorks(given, distinct(ways), ending)
  const restarts = (ways: Step[][]) => firstThatWorks(given, ending === 'finish' ? ways : [], 'start over')

  const done = stray.steps.filter((step) => !isMove(step))
  const last = done.at(-1)
  const canRepeat = last && (last[0] === 'click' || offers.some(({ steps }) => literal(steps) === literal([last])))
  // A switch, or a dial that goes round.
  const turns = canRepeat ? [[last], [last, last], [last, last, last]] : []
  const buttons = stepsOf(offers.filter(({ sort }) => sort === 'button').slice(0, MOST.buttons))
  return (
    (await alone([...(await clickThroughs(given, survey)), ...turns.slice(0, 1)])) ??
    (await restarts([[]])) ??
    (await pushBack(given, offers)) ??
    (await inTurn(given, distinct([...stepsOf(likeliest(given, offers)), ...buttons]), ending)) ??
    (await alone([...turns.slice(1), ...(done.length > 1 ? [done.toReversed()] : []), [PATIENCE]])) ??
    restarts(tour.study.body ? [] : buttons)
  )
}

async function firstThatWorks(given: Case, ways: Step[][], ending: Errand['ending']): Promise<Remedy | undefined> {
  const remedies = ways.map((steps) => ({ steps, ending }))
  for (let from = 0; from < remedies.length; from += BATCH) {
    const batch = remedies.slice(from, from + BATCH)
    const index = (await Promise.all(batch.map((remedy) => works(given, remedy)))).indexOf(true)
    if (index >= 0) return batch[index]
  }
  return undefined
}

/** Most offers do nothing, so a run tries them one after another, and plays on only once one has changed the game. */
async function inTurn(given: Case, ways: Step[][], ending: Errand['ending']): Promise<Remedy | undefined> {
  const { stray, send } = given
  const dull: string[] = []
  for (let [left, runs] = [ways, 2]; left.length > 0; runs = BATCH) {
    const size = Math.min(IN_A_RUN, Math.ceil(left.length / 2))
    const shares = Array.from({ length: runs }, (_, run) => left.slice(run * size, (run + 1) * size))
    const lots = shares.filter((share) => share.length > 0)
    const outcomes = await Promise.all(lots.map((offers) => send({ ...stray, offers, dull: [...dull], ending })))
    const found = outcomes.find((each) => helps(given, each))
    if (found) return { steps: found.steps.slice(stray.steps.length).map(({ step }) => step), ending }
    dull.push(...outcomes.flatMap(({ tried }) => tried.flatMap(({ changes }) => changes.filter(isSlight))))
    left = [...lots.flatMap((lot, run) => lot.slice(outcomes[run].tried.length || 1)), ...left.slice(runs * size)]
  }
  return undefined
}

function likeliest({ tour, stray, outcome }: Case, offers: Offer[]): Offer[] {
  const { body } = tour.study
  const away = ({ at }: Offer) => (at && outcome.at && body ? distance(at, outcome.at) / body.height : 0)
  const ofSort = (...sorts: Offer['sort'][]) =>
    offers.filter(({ sort }) => sorts.includes(sort)).sort((a, b) => 8 * (a.rank - b.rank) + away(a) - away(b))

  const done = stray.steps.filter((step) => !isMove(step))
  const [before, named] = [new Set(tour.stops[stray.after].offers.map(({ key }) => key)), literal(done)]
  const isAlike = ({ steps: [[call]] }: Offer) => Number(call === done.at(-1)?.[0])
  const ground = ofSort('ground')
  const isAtHand = ({ at }: Offer) =>
    !at || ground.length === 0 || ground.some((patch) => distance(patch.at!, at) < AT_HAND * body!.height)
  const acts = ofSort('verb', 'visit').filter((each) => !outcome.defeat!.isCutOff || isAtHand(each))
  const verbs = acts.filter(({ sort }) => sort === 'verb')
  const usual = [
    // Such as the door back, or what was let go.
    acts.filter(({ key }) => !before.has(key)).sort((a, b) => isAlike(b) - isAlike(a)),
    verbs.filter(({ mark }) => mark === undefined || named.includes(literal(mark))),
    // A lever elsewhere may undo it, and on a board, any other move.
    verbs.filter(({ rank }) => rank < 1),
  ].flatMap((some) => some.slice(0, MOST.verbs))
  if (!outcome.defeat!.isCutOff) return usual

  // The way out may be a pad, a spring, a ladder or a false wall. A pad that the body came by works once it has stepped off.
  const visits = acts.filter(({ sort }) => sort === 'visit').slice(0, MOST.verbs)
  const arrival: Step = ['walkTo', outcome.at, { reach: body!.height / 5 }]
  const far = ground.find((each) => away(each) > 1)
  const pushes = ofSort('wall', 'edge').filter(({ key }) => key.endsWith('wildly') === (body!.jumps || body!.runs))
  return [
    ...(far ? [{ ...far, steps: [...far.steps, arrival] }] : []),
    ...spread(pushes, MOST.pushes),
    ...visits,
    ...usual,
    ...spread(ground, MOST.places),
  ]
}

/** So many, with at least one of each kind. */
function spread(offers: Offer[], most: number): Offer[] {
  const every = Math.ceil(offers.length / most)
  const isFirst = (offer: Offer) => offers.find(({ kinds }) => kinds?.[0] === offer.kinds?.[0]) === offer
  return offers.filter((offer, index) => index % every === 0 || isFirst(offer)).slice(0, 2 * most)
}

/** What the body has shoved aside does no harm while it can be shoved back, though the walkthrough does not know how. */
async function pushBack({ stray, outcome, send }: Case, offers: Offer[]): Promise<Remedy | undefined> {
  const { at, changes } = outcome
  const hasMoved = (label: string | undefined, among: string[]) => among.some((each) => each.startsWith(`at ${label} `))
  if (!at || !stray.steps.every(isMove)) return undefined
  const isToward = ({ at: stand, steps }: Offer) => {
    const goal = steps[1][1] as Place
    return distance(goal, at) < distance(stand!, at) / 2
  }
  const pushes = offers.filter((each) => each.sort === 'wall' && hasMoved(each.label, changes) && isToward(each))
  for (const { label, steps } of pushes.filter(({ key }) => !key.endsWith('wildly')).slice(0, BATCH)) {
    const { tried } = await send({ ...stray, offers: [steps], ending: 'stop' })
    if (hasMoved(label, tried[0]?.changes ?? [])) return { steps, ending: 'finish' }
  }
  return undefined
}

/** A dialogue or a menu may take several clicks to leave: by its first button each time, or by its last. */
async function clickThroughs({ tour, stray, send }: Case, first: Survey): Promise<Step[][]> {
  const usual = new Set(tour.stops[stray.after].offers.map(({ key }) => key))
  async function chain(end: 0 | -1) {
    const clicks: Step[] = []
    for (let survey: Survey | undefined = first; survey && clicks.length < MOST.clicks;) {
      const button = survey.offers.filter(({ sort, key }) => sort === 'button' && !usual.has(key)).at(end)
      if (!button) break
      clicks.push(...button.steps)
      const { features }: Survey = survey
      survey = (await send({ ...stray, steps: [...stray.steps, ...clicks], ending: 'survey' })).survey
      if (survey?.features.join() === features.join()) break
    }
    return clicks
  }
  return (await Promise.all([chain(-1), chain(0)])).filter((clicks) => clicks.length > 0)
}
