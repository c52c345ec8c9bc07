// Plays the walkthrough as it stands: once to learn the body and the verbs, and once to look round after each beat.

import { measure, type Stature } from '../../actions/walk/stature.ts'
import { isFirstPerson } from '../../drivers/aim/body.ts'
import { flies } from '../../drivers/controls.ts'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import type { Id } from '../../drivers/target.ts'
import { moveInputsOf, moveKeyFinder } from '../../health/body.ts'
import { isCanvasCovered } from '../../health/canvas.ts'
import { refuseHugeScene } from '../../beats/trace/film.ts'
import { mapCamera, picture } from '../../world/picture/index.ts'
import type { LevelMap, Offer, Study, Tour } from '../protocol.ts'
import { placeOf } from '../steps.ts'
import { feetOf, isInWorld } from './features.ts'
import { lastGoalOf, readByLastGoal, victoryOf } from './goals.ts'
import { watchRestlessness } from './restless.ts'
import type { Stage } from './stage.ts'
import { survey } from './survey.ts'
import { namedIn } from './targets.ts'

const BUILT_IN_VERBS = ['use', 'grab', 'drop', 'throw', 'pour', 'kick', 'talkTo', 'give', 'drag']
/** In seconds. */
const SAMPLE_EVERY = 0.25
const MOST_MEASURES = 200
/** The share of the time for which a body that walks has ground under it. */
const ON_FOOT = 0.9
const MAP = { width: 1000, height: 750 }
/** A stop whose ground is less than this share known is in another level. */
const KNOWN_SHARE = 0.3
const MOST_MAPS = 8

type Point = { x: number; y: number; z: number }

export async function studyOf(stage: Stage): Promise<Study> {
  const trails: Point[][] = [[]]
  const statures: Stature[] = []
  const ids = new Set<Id>()
  const waits: number[] = []
  const losses: (boolean | Error)[] = []
  const read: string[][] = []
  let restless: () => string[] = () => []
  let lastAction = 0
  let [walks, isClickedAbout] = [false, false]

  function watch(run: Run) {
    const findKey = moveKeyFinder(run)
    restless = watchRestlessness(run)
    run.events.on('approach', (how) => (walks ||= how === 'walk'))
    run.events.on('activityEnd', () => (lastAction = run.time))
    run.events.on('beatStart', () => (lastAction = run.time))
    run.events.on('tick', () => {
      if (run.frame % Math.ceil(SAMPLE_EVERY * run.fps) !== 0 || !isInWorld(run)) return
      const [last, now] = [trails.flat().at(-1), bodyOf(run).position.clone()]
      trails.at(-1)!.push(now)
      const isMoving = last !== undefined && (last.x !== now.x || last.z !== now.z)
      walks ||= isMoving && findKey() !== undefined
      isClickedAbout ||= isMoving && run.definition.controls?.move === 'click'
      if (isMoving && statures.length < MOST_MEASURES) statures.push(measure(run))
    })
  }
  await stage.returnTo(stage.beats.length, watch, () => {
    trails.push([])
    read.push(stage.run.closed ? [] : readByLastGoal(stage))
    losses.push(stage.askLost())
    waits.push(stage.run.time - lastAction)
    if (!stage.run.closed && isInWorld(stage.run)) for (const id of namedIn(stage.run).keys()) ids.add(id)
  })

  checkLost(losses)
  const { run } = stage
  const entries = run.log.entries()
  for (const { objectId, itemId } of entries) for (const id of [objectId, itemId]) if (id !== undefined) ids.add(id)
  // A crane's hook also goes where it is clicked, but has no ground to cover.
  const isOnFoot = statures.filter(({ grounded }) => grounded).length >= ON_FOOT * statures.length
  const body = statures.length > 0 && (walks || (isClickedAbout && isOnFoot)) ? bodyFrom(run, statures) : undefined
  const lastGoal = lastGoalOf(stage)
  const used = BUILT_IN_VERBS.filter((verb) =>
    entries.some(({ channel, type }) => channel === 'action' && type === verb),
  )
  const verbs = new Set([...Object.keys(run.definition.controls?.verbs ?? {}), ...used])
  if (verbs.size === 0 && !body) verbs.add('use')
  return {
    seconds: stage.results.map(({ from, to }) => to - from),
    waits,
    body,
    trails: trails.map((trail) =>
      body ? trail.map(({ x, y, z }) => placeOf({ x, y: y - body.lift, z }, body.height)) : [],
    ),
    crosses: run.measures.hasCrossed || run.definition.ladders !== undefined,
    verbs: [...verbs],
    ids: [...ids],
    acts: entries.flatMap(({ channel, type: verb, objectId: id }) =>
      channel === 'action' && id !== undefined ? { verb, id } : [],
    ),
    restless: restless(),
    victory: lastGoal < 0 ? undefined : victoryOf(read[lastGoal], read[lastGoal + 1]),
  }
}

/** One that never gives a plain no would silence all findings, or none. */
function checkLost(answers: (boolean | Error)[]) {
  if (answers.includes(false)) return
  const thrown = answers.findLast((answer) => typeof answer !== 'boolean')
  const what = thrown ? `throws: ${thrown.message}` : 'holds all through the walkthrough, so nothing could be found.'
  throw new Error(`The definition's \`lost\` ${what}`)
}

/** The middle measure counts, since some are taken in a jump or over a hole. */
function bodyFrom(run: Run, statures: Stature[]): Study['body'] {
  const { height, lift } = statures.toSorted((a, b) => a.height - b.height)[(statures.length - 1) >> 1]
  const inputs = moveInputsOf(run)
  const isFlying = flies(run.definition.controls)
  const turns = 'turnLeft' in inputs || isFirstPerson(run) || run.definition.controls?.look === 'pointer-lock'
  return {
    height,
    lift: isFlying ? 0 : lift,
    flies: isFlying,
    isGrounded: statures.filter(({ grounded }) => grounded).length > statures.length / 2,
    jumps: inputs.jump !== undefined,
    runs: inputs.run !== undefined,
    backs: inputs.back !== undefined && turns,
  }
}

export async function tourOf(stage: Stage, study: Study): Promise<Tour> {
  const tour: Tour = { study, stops: [], maps: [] }
  const levels: Set<string>[] = []

  async function lookRound(run: Run) {
    const stop = stage.session.unhurried(() => survey(stage, study))
    const ground = stop.offers.filter(({ sort }) => sort === 'ground')
    const shareIn = (keys: Set<string>) =>
      ground.filter(({ key }) => keys.has(key)).length / Math.min(keys.size, ground.length)
    let level = ground.length > 0 ? levels.findLastIndex((keys) => shareIn(keys) >= KNOWN_SHARE) : levels.length - 1
    const showsWorld =
      ground.length > 0 || ((!study.body || study.body.flies) && isInWorld(run) && !isCanvasCovered(run))
    if (level < 0 && showsWorld) level = levels.push(new Set()) - 1
    // The map is drawn again when a door has opened on more of the level.
    const hasGrown = level >= 0 && (ground.length > 1.1 * levels[level].size || !tour.maps[level])
    for (const { key } of ground) levels[level].add(key)
    if (hasGrown && showsWorld && level < MOST_MAPS) tour.maps[level] = await mapOf(stage, study, ground)
    tour.stops.push({ ...stop, level: Math.max(level, 0) })
  }

  await stage.returnTo(stage.beats.length, undefined, () => {
    if (!stage.run.closed) return lookRound(stage.run)
    return tour.stops.push({ features: [], offers: [], level: 0 })
  })
  return tour
}

/** Undefined for a scene that is too large to draw. */
async function mapOf({ run, session }: Stage, study: Study, ground: Offer[]): Promise<LevelMap | undefined> {
  const { scene } = run.view
  try {
    refuseHugeScene(scene)
  } catch {
    return undefined
  }
  const { object, position: at } = bodyOf(run)
  const include = ground.map(({ at: [x, , z] = [0, 0, 0] }) => ({ x, y: at.y, z }))
  const aspect = MAP.width / MAP.height
  const view = mapCamera(scene, { at: feetOf(run, study) && at, include, aspect, skip: (each) => each === object })
  const [origin, unit] = [0, 1].map((x) => view.locate({ x, y: 0, z: 0 }))
  return {
    ...MAP,
    png: await session.unwatched(() => picture(scene, view, MAP)),
    origin: { x: origin.x * MAP.width, y: origin.y * MAP.height },
    scale: (unit.x - origin.x) * MAP.width,
  }
}
