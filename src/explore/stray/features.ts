import { Vector3, type Object3D } from 'three'
import { skipTest } from '../../drivers/aim/body.ts'
import { hudOf } from '../../drivers/hud.ts'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { show } from '../../text/wording.ts'
import { forEachVisible } from '../../world/drawn.ts'
import { isDrawable } from '../../world/materials.ts'
import { withoutFigures } from '../changes.ts'
import type { Study } from '../protocol.ts'
import { holdsNow } from './goals.ts'
import type { Stage } from './stage.ts'
import { buttonsIn, carriedIn, itemsAtHand, namedIn } from './targets.ts'

/** In heights of the body: about the least move of a thing that counts. */
const NUDGE = 0.3
/** These make one number of a place. */
const WEIGHTS = new Vector3(1, 101, 10_007)

/** Undefined while there is no body, as in a menu or between two lives. */
export function feetOf(run: Run, { body }: Pick<Study, 'body'>): Vector3 | undefined {
  if (!body || !run.page.renders.view) return undefined
  try {
    const feet = bodyOf(run).position.clone()
    return Number.isFinite(feet.lengthSq()) ? feet.setY(feet.y - body.lift) : undefined
  } catch {
    return undefined
  }
}

/** Whether there is a world to act in: a scene, and the body if the definition names one. */
export function isInWorld(run: Run): boolean {
  try {
    return Boolean(run.view && bodyOf(run))
  } catch {
    return false
  }
}

/** What the page says, by the words of each line, and where things are, by id. */
export function readingsOf(run: Run, unit: number): Map<string, string> {
  const readings = new Map<string, string>()
  for (const { element, text } of hudOf(run.page)) {
    const line = `text ${element.id ? `#${element.id} ` : ''}`
    readings.set(line + withoutFigures(text), line + text)
  }
  if (!isInWorld(run)) return readings
  const place = new Vector3()
  const placeOf = ({ matrixWorld }: Object3D) =>
    place
      .setFromMatrixPosition(matrixWorld)
      .divideScalar(NUDGE * unit)
      .round()
  const singles = new Set<Object3D>()
  for (const [id, [object, twin]] of namedIn(run)) {
    if (twin) continue
    singles.add(object)
    readings.set(`at ${show(id)}`, `at ${show(id)} ${placeOf(object).toArray().join()}`)
  }
  // What has no id of its own is read all together.
  let [sum, count] = [0, 0]
  const note = (object: Object3D) => void (sum += isDrawable(object) ? ++count * placeOf(object).dot(WEIGHTS) : 0)
  const isSkipped = skipTest(run)
  forEachVisible(run.view.scene, note, (object) => isSkipped(object) || (singles.has(object) && isDrawable(object)))
  return readings.set('at others', `at others ${sum}`)
}

/** What tells one state of the game from another. */
export function featuresOf(stage: Stage, study: Study): string[] {
  const { run } = stage
  const world = isInWorld(run)
    ? [
        ...[...namedIn(run).keys()].map((id) => `thing ${show(id)}`),
        ...carriedIn(run).map((id) => `carries ${show(id)}`),
      ]
    : []
  const readings = [...readingsOf(run, study.body?.height ?? 1)].flatMap(([key, value]) => {
    if (!study.restless.includes(key)) return value
    return key.startsWith('text ') ? key : []
  })
  const events = run.log.entries({ channel: 'event' }).filter(({ type }) => type !== 'sound')
  return [
    ...new Set([
      ...world,
      ...itemsAtHand(run, study).map((id) => `has ${show(id)}`),
      ...buttonsIn(run).map(({ selector }) => `button ${selector}`),
      ...stage.beats.flatMap((_, index) => (holdsNow(stage, study, index) ? `goal ${index}` : [])),
      ...readings,
      ...events.map(({ type, objectId, itemId }) => `event ${[type, objectId, itemId].join()}`),
    ]),
  ]
}
