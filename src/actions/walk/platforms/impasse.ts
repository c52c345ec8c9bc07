// Says where the way ends, when there is no itinerary.

import { Vector3 } from 'three'
import { surroundings } from '../../../drivers/aim/body.ts'
import { nameOf } from '../../../drivers/find.ts'
import { figure, place, seconds } from '../../../text/wording.ts'
import { apart } from '../../route/grid.ts'
import type { Walker } from '../walker.ts'
import { Deck } from './decks.ts'
import { gapBetween, type Ground } from './floor.ts'
import { crossingBetween, type Impasse, type Quest } from './itinerary.ts'
import { approachesOf } from './lines.ts'
import { meetingsOf } from './meetings.ts'

const MOST_PAIRS = 24
const DOWN = new Vector3(0, -1, 0)

interface Gap {
  a: Ground
  b: Ground
  from: Vector3
  to: Vector3
  /** Between the true edges. */
  width: number
}

/** The narrowest gap that would have brought the body nearer, and why it cannot be crossed. */
export function explainImpasse(walker: Walker, quest: Quest, { reached, beyond, onward }: Impasse): string | undefined {
  const { build } = walker
  const left = ({ box }: Ground) => box.distanceToPoint(quest.target.getCenter(new Vector3()))
  const nearest = Math.min(...[...reached.keys()].map(left))
  const wanted = new Set([...onward, ...beyond.filter((each) => left(each) < nearest - build.height)])
  const distance = (a: Ground, b: Ground) => gapBetween(a.box, b.box) + Math.max(0, b.box.min.y - a.box.max.y)
  const size = ({ from, to, width }: Gap) => width + Math.abs(to.y - from.y) * (to.y > from.y ? 1.5 : 0.2)
  const gap = [...reached.keys()]
    .flatMap((a) => [...wanted].filter((b) => !reached.has(b)).map((b) => [a, b] as const))
    .toSorted((x, y) => distance(...x) - distance(...y))
    .slice(0, MOST_PAIRS)
    .flatMap(([a, b]) => gapsOf(quest, a, b, build.radius))
    .reduce<Gap | undefined>((best, each) => (!best || size(each) < size(best) ? each : best), undefined)
  if (!gap) return undefined
  const reason = reasonFor(walker, quest, gap, reached.get(gap.a)!)
  const deck = [gap.b, gap.a].find((each) => each instanceof Deck)
  if (!deck) return reason
  const watched = seconds(walker.run.time - deck.timetable.since)
  return `${deck.label} was watched for ${watched}, and never came near enough. At its nearest, ${reason ?? 'it cannot be reached'}`
}

function gapsOf({ means }: Quest, a: Ground, b: Ground, radius: number): Gap[] {
  const time =
    a.timetable || b.timetable
      ? (meetingsOf(means, a, b)
          .toSorted((x, y) => x.gap - y.gap)
          .at(0)?.time ?? means.now)
      : means.now
  const range = gapBetween(a.box, b.box) + 16 * radius
  const [first, second] = [a.at(time), b.at(time)]
  const near = a.timetable ? first : first.within(b.box, range)
  const far = b.timetable ? second : second.within(a.box, range)
  return approachesOf(near, far, 2 * radius, [-Infinity, Infinity]).map(({ from, to }) => {
    return { a, b, from, to, width: Math.max(0, apart(from, to) - first.shape.lip - second.shape.lip) }
  })
}

function reasonFor(walker: Walker, quest: Quest, gap: Gap, body: Vector3): string | undefined {
  const { build, hazards } = walker
  const { styles, highest } = quest.means
  const { from, to, width } = gap
  const rise = to.y - from.y
  const ends = `from ${nameAt(walker, gap.a, from)} to ${nameAt(walker, gap.b, to)}`
  const hazard = hazards.nameNear(from.clone().lerp(to, 0.5), width / 2 + build.radius)
  const over = hazard ? `, over ${hazard},` : ''
  const level = Math.abs(rise) < build.height / 20 ? '' : ` and ${figure(Math.abs(rise))} ${rise > 0 ? 'up' : 'down'}`
  const jumps = styles.filter(({ arc }) => arc.kind !== 'drop')
  if (jumps.length === 0) {
    if (hazard) return `${hazard} is in the way ${ends}`
    const isFirst = quest.decks.length + quest.means.ladders.length === 0
    return isFirst ? undefined : `the gap ${ends} is ${figure(width)} wide${level}, and the body does not jump`
  }

  const apex = Math.max(...jumps.map(({ arc }) => arc.apex))
  if (rise > Math.min(apex, highest)) {
    const limit = highest < apex ? `\`controls.walk.jump\` is ${figure(highest)}` : `a jump rises ${figure(apex)}`
    return `the leap ${ends}${over} would be too low by ${figure(rise - Math.min(apex, highest))}: that is ${figure(rise)} up, and ${limit}`
  }
  const carry = Math.max(
    ...jumps.map(({ skill, arc }) => (arc.apex < rise ? 0 : skill.carry(arc.timeDownTo(rise) - arc.delay))),
  )
  const sizes = `the gap is ${figure(width)} wide${level}`
  if (width > carry)
    return `the leap ${ends}${over} would fall short by ${figure(width - carry)}: ${sizes}, and a running jump carries ${figure(carry)}`

  const miss = crossingBetween(quest, gap.a, gap.b, body)
  if (miss?.kind !== 'miss') return `no line for the leap ${ends}${over} has room to take off and land: ${sizes}`
  if ('by' in miss) {
    const how = miss.why === 'short' ? 'fall short' : 'overshoot'
    return `the leap ${ends}${over} would ${how} by ${figure(miss.by)}, with the run-up that there is room for: ${sizes}`
  }
  const what = miss.why === 'hazard' ? hazards.nameNear(miss.at, build.radius) : nameAround(walker, miss.from, miss.at)
  return `${what ?? 'something'} at ${place(miss.at)} is in the way of the leap ${ends}`
}

function nameAt({ run, build }: Walker, ground: Ground, at: Vector3): string {
  if (ground instanceof Deck) return `${ground.label} at ${place(at)}`
  const hit = surroundings(run).cast(at.clone().setY(at.y + build.height / 4), DOWN, { far: build.height / 2 })
  return hit ? `${nameOf(run, hit.object)} at ${place(hit.point)}` : place(at)
}

/** What has its surface at a point, as seen from a place on the ground. */
function nameAround({ run, build }: Walker, from: Vector3, at: Vector3): string | undefined {
  const way = at.clone().sub(from.clone().setY(from.y + build.height / 2))
  const origin = at.clone().sub(way.setLength(build.radius / 2))
  const hit = surroundings(run).cast(origin, way, { far: build.radius, bothSides: true })
  return hit && nameOf(run, hit.object)
}
