import { Vector3 } from 'three'
import { during } from '../../drivers/activity.ts'
import { pitchOf } from '../../drivers/aim/angles.ts'
import { isUnder, noteGrab, ownTest } from '../../drivers/aim/body.ts'
import { lookOf } from '../../drivers/aim/look.ts'
import { boxOf } from '../../drivers/aim/marks.ts'
import { Failure } from '../../drivers/failure.ts'
import { bodyOf, locate, type Located } from '../../drivers/locate.ts'
import type { Target } from '../../drivers/target.ts'
import { settle } from '../../drivers/waits.ts'
import { figure, place } from '../../text/wording.ts'
import { announce, attempt, remark } from '../action.ts'
import { approach, standsAround, tryWalk } from '../approach.ts'
import { paceOf, reachOf } from '../bindings.ts'
import { turnBodyTo } from '../front.ts'
import { isId } from '../inventory.ts'
import type { Player } from '../player.ts'
import { selectVerb, pressInput, type Stroke } from '../stroke.ts'
import { doVerb, repeat, strokeOf } from '../verb.ts'
import type { ActOptions } from '../vocabulary.ts'
import { fitArc, heightAt, pitchFor, type Arc } from './arc.ts'
import { watchFlight, type Flight } from './flight.ts'
import { aimLob, landingOn, lineOfAim } from './lob.ts'

const MOST_THROWS = 4
/** How long after the release something may still leave the hand. */
const WIND_UP = '1s'
/** In paces: from this near, most throws hit whatever their speed. */
const CLOSE = 1.5

const kindOf = ({ input, hold }: Stroke) => JSON.stringify([input, hold])

/** Throws at the target and watches the flight. After a miss it fetches the missile and throws again, knowing more. */
export async function throwAt(player: Player, at: Target, options: ActOptions): Promise<void> {
  const { run } = player
  const stroke = { ...strokeOf(run, 'throw', options), until: undefined }
  const target = locate(run, at)
  announce(run, { type: 'throw', text: `throw at ${target.label}`, objectId: isId(at) ? at : undefined })
  const flights: Flight[] = []
  const once = async () => void flights.push(await throwOnce(player, target, stroke, flights.length))
  const fetch = () => fetchMissile(player, flights.at(-1))

  if (options.until) return repeat(run, options.until, () => fetch().then(once), target)
  await once()
  while (flights.at(-1)!.missile && !flights.at(-1)!.hit && flights.length < MOST_THROWS && (await fetch()))
    await once()
  if (flights.some((flight) => flight.hit)) return run.events.emit('proof')
  const seen = flights.filter((flight) => flight.missile)
  // A game's idea of a hit may be wider than what it draws, so only a wide miss is certain.
  if (seen.length === 0 || seen.some((flight) => flight.gap < paceOf(run) / 2)) return
  throw new Failure('missed', `it missed, by ${seen.map((flight) => figure(flight.gap)).join(', then by ')}`)
}

async function throwOnce(player: Player, target: Located, stroke: Stroke, misses: number): Promise<Flight> {
  const { run } = player
  const arc = player.arcs.get(kindOf(stroke))
  const look = lookOf(run)
  const steers = look.kind === 'pointer-lock' || look.kind === 'turn' || (look.kind === 'drag' && !stroke.select)
  const reach = await reachOf(run, stroke, CLOSE)
  await approach(player, target, reach, stroke.input)
  if (reach < Infinity && steers && arc) await findRange(player, target, arc)
  else if (reach < Infinity && misses > 0) await tryWalk(player, target, reach / (misses + 1))
  await selectVerb(run, stroke)
  if (reach < Infinity) await turnBodyTo(player, target)
  const follow = steers
    ? await aimLob(run, target, arc)
    : (await approach(player, target, Infinity, stroke.input)).track
  if (look.kind === 'drag') look.release()

  const line = lineOfAim(run)
  const { flight, watch } = watchFlight(run, target, target.position.clone().sub(line.origin))
  const stopWatching = run.events.on('tick', watch)
  try {
    const keepAim = () => flight.missile || look.kind === 'drag' || follow(true)
    await run.step()
    await settle(run, keepAim)
    keepAim()
    run.events.emit('press', target)
    await pressInput(run, stroke, keepAim)
    look.release()
    if (await run.until(() => flight.missile, { atMost: WIND_UP }))
      await run.until(() => flight.over, { waitingFor: () => 'it is still in flight' })
  } finally {
    stopWatching()
  }
  const learnt = flight.missile && steers && fitArc(flight.samples, line)
  if (learnt) player.arcs.set(kindOf(stroke), learnt)
  if (flight.missile) noteGrab(run)
  remark(run, reportOf(flight, target))
  await settle(run)
  return flight
}

function reportOf({ missile, hit, gap, samples }: Flight, target: Located): string {
  if (!missile) return `nothing was seen to fly at ${target.label}`
  if (hit) return `the throw hit ${target.label}`
  return `the throw missed ${target.label} by ${figure(gap)}, and ended at ${place(samples.at(-1)!.at)}`
}

/** Moves to a distance that the arc can cover: nearer if it falls short, and any way if the view cannot tilt. */
async function findRange(player: Player, target: Located, arc: Arc) {
  const { run } = player
  const pace = paceOf(run)
  const { origin, direction } = lineOfAim(run)
  const offset = landingOn(run, target).sub(origin)
  const here = Math.hypot(offset.x, offset.z)
  const { min, max } = boxOf(target)
  const carries = (distance: number) =>
    lookOf(run).pitches
      ? pitchFor(arc, new Vector3(1.15 * distance, offset.y, 0)) !== undefined
      : Math.abs(heightAt(arc, pitchOf(direction), distance) - offset.y) < Math.max(0.25 * (max.y - min.y), 0.1 * pace)
  if (carries(here)) return
  const distances = Array.from({ length: 400 }, (_, i) => (0.6 + i / 20) * pace).filter(carries)
  const [best] = distances.sort((a, b) => Math.abs(a - here) - Math.abs(b - here))
  if (best === undefined) return
  const edge = Math.min(max.x - min.x, max.z - min.z) / 2
  const [stand] = standsAround(run, target, [best - edge + 0.1 * pace * Math.sign(best - here)])
  if (stand) await tryWalk(player, locate(run, stand), 0.1 * pace)
}

/** Gets ready for another throw. A missile that the player grabbed is fetched; others are taken to be in supply. */
async function fetchMissile(player: Player, flight: Flight | undefined): Promise<boolean> {
  const { run } = player
  if (!flight?.missile || !flight.wasCarried) return true
  const missile = locate(run, { object: flight.missile, position: new Vector3() })
  let at = bodyOf(run).position
  await run.until(() => at.distanceTo((at = missile.position)) * run.fps < 0.1 * paceOf(run), { atMost: '8s' })
  if (!missile.present) return false
  const grab = () => doVerb(player, { verb: 'grab', target: flight.missile, words: (label) => `grab ${label} again` })
  return (await attempt(run, () => during(run, 'fetch', grab))) && isUnder(flight.missile, ownTest(run))
}
