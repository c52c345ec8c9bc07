// A stray may end in a menu, in another room or with an empty hand, and no beat can then be played. `usual` is the state that it began in.

import { Vector3 } from 'three'
import { outermost } from '../../drivers/find.ts'
import { show } from '../../text/wording.ts'
import { changesBetween, isUpheaval } from '../changes.ts'
import type { Study } from '../protocol.ts'
import type { Step } from '../steps.ts'
import { featuresOf, feetOf, isInWorld } from './features.ts'
import type { Stage } from './stage.ts'
import { buttonsIn, namedIn, sightingsOf } from './targets.ts'

const MOST_CLICKS = 8
const MOST_DOORS = 3
const MOST_FETCHES = 3
/** In seconds. */
const LIMIT = 15
const PAUSE = 0.3
/** In heights of the body. */
const TOUCH = 0.2

/** Clicks through what has come up in place of the usual buttons, and gives its steps. The last is most often the way out. */
export async function leaveMenus(stage: Stage, usual: string[]): Promise<Step[]> {
  const steps: Step[] = []
  const count = usual.filter((feature) => feature.startsWith('button ')).length
  while (steps.length < MOST_CLICKS && !stage.isOver) {
    const all = buttonsIn(stage.run)
    const others = all.filter(({ selector }) => !usual.includes(`button ${selector}`))
    const isModal = count === 0 || all.length - others.length < count / 2
    if (others.length === 0 || !isModal) break
    steps.push(['click', others.at(-1)!.selector])
    await stage.take(steps.at(-1)!, LIMIT)
    await stage.wait(PAUSE)
  }
  return steps
}

/** The way back is most often the thing that is nearest to where the body came in. It gives its steps. */
export async function returnToRoom(stage: Stage, study: Study, usual: string[]): Promise<Step[]> {
  const { run } = stage
  const steps: Step[] = []
  const take = (step: Step) => steps.push(step) && stage.take(step, LIMIT)
  const things = usual.filter((feature) => feature.startsWith('thing '))
  const gone = () => changesBetween(things, featuresOf(stage, study)).filter((change) => change.startsWith('no '))
  const isAway = () => !stage.isOver && isUpheaval(gone()) && gone().length >= things.length / 3
  const feet = feetOf(run, study)
  if (!feet || !isAway()) return steps
  const off = (at: number[]) => feet.distanceTo(new Vector3(...at))
  const nearest = sightingsOf(run, study)
    .filter(({ mark }) => !Array.isArray(mark))
    .sort((a, b) => off(a.at) - off(b.at))
  for (const { mark } of nearest.slice(0, MOST_DOORS)) {
    if (isAway() && study.verbs.includes('use')) await take(['use', mark])
    if (isAway()) await take(['walkTo', mark, { reach: TOUCH * study.body!.height }])
    if (isAway()) await stage.wait(PAUSE)
  }
  return steps
}

/** A grab for each thing that lies about, and did not before. So many more are another room. */
export function fetchesOf({ run }: Stage, { verbs }: Study, usual: string[]): Step[] {
  if (run.ended || !verbs.includes('grab') || !isInWorld(run)) return []
  const things = [...namedIn(run)].filter(([id]) => !usual.includes(`thing ${show(id)}`))
  const wholes = outermost(things.flatMap(([, objects]) => objects))
  const ids = things.flatMap(([id, [object]]) => (wholes.includes(object) ? id : []))
  return ids.length > MOST_FETCHES ? [] : ids.map((id) => ['grab', { nearest: id }])
}
