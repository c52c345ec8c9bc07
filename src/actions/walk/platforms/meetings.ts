import { Vector3 } from 'three'
import { apart } from '../../route/grid.ts'
import type { Ground } from './floor.ts'
import { planLeap } from './leap-plan.ts'
import { COMFORT, isBetter, type Leap, type Miss } from './leaps.ts'
import { reachOf, type Means } from './means.ts'

/** In seconds: how far back and ahead a deck's way is searched, and in what steps. */
const HORIZON = 40
const STEP = 1 / 15
const MOST_MEETINGS = 6
/** What a deck's speed counts for, as the seconds of it that are added to the gap. */
const HASTE = 0.3

/** The moments at which two grounds are nearest to each other, best first. One of them at least is a deck. */
export function meetingsOf({ now, build }: Means, a: Ground, b: Ground): { time: number; gap: number }[] {
  const [deck, other] = a.timetable ? [a, b] : [b, a]
  const timetables = [a.timetable, b.timetable].filter((each) => each !== undefined)
  const periods = timetables.map(({ period }) => period)
  const span = periods.length === 1 && periods[0] ? periods[0] : HORIZON
  const first = Math.max(now - (periods.every(Boolean) ? 0 : span), ...timetables.map(({ since }) => since))
  const near = other.timetable ? undefined : other.at(now).within(deck.box, 12 * build.height)
  const moments: { time: number; gap: number; cost: number; places: Vector3[] }[] = []
  for (let time = first; time < now + span && timetables.every((each) => each.knows(time)); time += STEP) {
    const [top, floor] = [deck.at(time), near ?? other.at(time)]
    const middle = top.box.getCenter(new Vector3())
    const there =
      floor.nearest(middle, middle.y - 3 * build.height, middle.y + 3 * build.height) ?? floor.nearest(middle)
    if (!there) break
    const here = top.nearest(there)!
    const rise = deck === a ? there.y - here.y : here.y - there.y
    const places = [middle, near ? middle : floor.box.getCenter(new Vector3())]
    const moved = (i: number) => moments.at(-1)?.places[i].distanceTo(places[i]) ?? 0
    const haste = (HASTE * Math.max(moved(0), moved(1))) / STEP
    const gap = Math.hypot(apart(here, there), rise)
    moments.push({ time, gap, places, cost: apart(here, there) + Math.abs(rise) * (rise > 0 ? 1 : 0.7) + haste })
  }
  const best: typeof moments = []
  for (const moment of moments.toSorted((x, y) => x.cost - y.cost)) {
    const isNew = ({ places }: typeof moment) =>
      places.some((at, i) => at.distanceTo(moment.places[i]) > 2 * build.radius)
    if (best.every(isNew) && best.push(moment) >= MOST_MEETINGS) break
  }
  return best
}

/** The best leap from one ground to another, at whatever moment. `body` is where the body comes from. */
export function leapBetween(means: Means, a: Ground, b: Ground, body: Vector3): Leap | Miss | undefined {
  const range = reachOf(means, -Infinity)
  if (!a.timetable && !b.timetable) return planLeap(means, a.at(means.now), () => b.at(means.now), body, range)
  let best: Leap | Miss | undefined
  for (const meeting of meetingsOf(means, a, b)) {
    for (const style of means.styles) {
      // A deck is left when it is nearest, and landed on then.
      const flight = style.arc.timeDownTo(0)
      const time = meeting.time - (b.timetable ? flight : 0) / (a.timetable ? 2 : 1)
      const from = a.at(time)
      const source = a.timetable ? from.box.getCenter(new Vector3()) : body
      const found = planLeap({ ...means, styles: [style] }, from, (seconds) => b.at(time + seconds), source, range)
      if (found && isBetter(found, best)) best = found
      if (best && best.kind !== 'miss' && best.comfort >= COMFORT.enough) return best
    }
  }
  return best
}
