// A walkthrough that fails after a stray may only be clumsy. These are the things that a person would try next.

import type { Errand, Offer, Outcome, Stray, Survey, Tour } from './protocol.ts'
import { distance, isMove, literal, type Step } from './steps.ts'

export type Send = (errand: Errand) => Promise<Outcome>

const MOST = { buttons: 8, verbs: 10, pushes: 12, clicks: 8 }
/** The first is tried alone, and the rest so many at a time, whatever the number of workers. */
const BATCH = 4
/** In heights of the body: how far off a thing may be that gets it out of a trap. */
const IN_A_TRAP = 5
const PATIENCE: Step = ['tick', '30s']

interface Case {
  tour: Tour
  stray: Stray
  outcome: Outcome
  send: Send
}

/** Whether the walkthrough fails after any delay or any walk as long, and so says nothing of these steps. */
export async function isBrittle({ tour, stray, outcome, send }: Case): Promise<boolean> {
  const { study, stops } = tour
  const { after } = stray
  const time = outcome.steps.reduce((sum, { seconds }) => sum + seconds, 0)
  const controls: Step[][] = [[['tick', `${time.toFixed(2)}s`]]]
  const home = study.trails[after].at(-1)
  if (home && !outcome.defeat!.isCutOff) {
    const off = ({ at }: Offer) =>
      Math.abs(distance(at!, home) - 1.5 * study.body!.height) + 9 * Math.abs(at![1] - home[1])
    const [aside] = stops[after].offers.filter(({ sort }) => sort === 'ground').sort((a, b) => off(a) - off(b))
    if (aside && literal(aside.steps) !== literal(stray.steps)) controls.push(aside.steps)
    const reach = study.body!.height / 2
    if (outcome.at && !stray.steps.every(isMove)) controls.push([['walkTo', outcome.at, { reach }]])
  }
  const outcomes = await Promise.all(controls.map((steps) => send({ after, steps, ending: 'finish' })))
  return outcomes.some(({ defeat }) => defeat)
}

/** Whether something more that a player can do lets the game be won after all. */
export async function hasRemedy(given: Case): Promise<boolean> {
  const { stray, outcome, send } = given
  const { survey } = await send({ ...stray, ending: 'survey' })
  const remedies = [...(survey ? await clickThroughs(given, survey) : []), ...remediesFor(given, survey?.offers ?? [])]
  const distinct = [...new Map(remedies.map((steps) => [literal(steps), steps])).values()]
  const { isCutOff } = outcome.defeat!
  const ending = isCutOff ? 'back' : 'finish'
  // A trap that kills has a way out.
  const helps = ({ isWon, isBack, isLost }: Outcome) => isWon || isBack || (isLost && isCutOff)
  for (let size = 1; distinct.length > 0; size = BATCH) {
    const batch = distinct.splice(0, size)
    const errands = batch.map((more): Errand => ({ ...stray, steps: [...stray.steps, ...more], ending }))
    if ((await Promise.all(errands.map(send))).some(helps)) return true
  }
  return false
}

function remediesFor({ tour, stray, outcome }: Case, offers: Offer[]): Step[][] {
  const { body } = tour.study
  const { isCutOff } = outcome.defeat!
  const away = ({ at }: Offer) => (at && outcome.at && body ? distance(at, outcome.at) / body.height : 0)
  const likeliest = (...sorts: Offer['sort'][]) =>
    offers.filter(({ sort }) => sorts.includes(sort)).sort((a, b) => 8 * (a.rank - b.rank) + away(a) - away(b))
  const acts = likeliest('verb', 'visit').filter(
    (each) => each.steps.length === 1 && !(isCutOff && away(each) > IN_A_TRAP),
  )

  const done = stray.steps.filter((step) => !isMove(step))
  const last = done.at(-1)
  const [before, named] = [new Set(tour.stops[stray.after].offers.map(({ key }) => key)), literal(done)]
  // Such as the door back, or what was let go.
  const isNew = ({ key }: Offer) => !before.has(key)
  const isNamed = ({ mark }: Offer) => mark === undefined || named.includes(literal(mark))
  const isAlike = ({ steps: [[call]] }: Offer) => Number(call === last?.[0])
  const fresh = acts
    .filter(isNew)
    .slice(0, 2 * MOST.verbs)
    .sort((a, b) => isAlike(b) - isAlike(a))
  const involved = acts.filter((each) => each.sort === 'verb' && isNamed(each)).slice(0, MOST.verbs)
  // A lever elsewhere may undo it, and on a board, any other move.
  const others = acts.filter((each) => each.sort === 'verb' && !isNamed(each) && each.rank < 1).slice(0, MOST.verbs)
  const pushes = isCutOff
    ? likeliest('wall', 'edge').filter(({ key }) => key.endsWith('wildly') === (body!.jumps || body!.runs))
    : []
  const canRepeat = last && (last[0] === 'click' || offers.some(({ steps }) => literal(steps) === literal([last])))
  const stepsOf = (some: Offer[]) => some.map(({ steps }) => steps)
  return [
    // A switch, or a dial that goes round.
    ...(canRepeat ? [[last], [last, last], [last, last, last]] : []),
    ...stepsOf([...fresh, ...likeliest('button').slice(0, MOST.buttons), ...spread(pushes, MOST.pushes), ...involved]),
    ...(done.length > 1 ? [done.toReversed()] : []),
    [PATIENCE],
    ...stepsOf(others),
  ]
}

function spread<T>(items: T[], most: number): T[] {
  const every = Math.ceil(items.length / most)
  return items.filter((_, index) => index % every === 0)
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
      survey = (await send({ ...stray, steps: [...stray.steps, ...clicks], ending: 'survey' })).survey
    }
    return clicks
  }
  return (await Promise.all([chain(-1), chain(0)])).filter((clicks) => clicks.length > 0)
}
