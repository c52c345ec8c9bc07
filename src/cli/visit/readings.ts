import type { Object3D, Vector3 } from 'three'
import { textsOf } from '../../drivers/describe/elements.ts'
import { colourOf, isShaped } from '../../drivers/describe/looks.ts'
import { selectorOf } from '../../drivers/describe/selectors.ts'
import { idOf } from '../../drivers/find.ts'
import type { Run } from '../../drivers/run.ts'
import { worldPosition } from '../../world/bounds.ts'
import { isDrawn } from '../../world/drawn.ts'
import { literal } from '../init/literal.ts'
import { changesText, type Move } from './moves.ts'
import type { Visit } from './visit.ts'

/** How far one thing that a guard can read has gone from where it began. */
export interface Reading {
  /** For a beat's name. */
  words: string
  /** The members of a beat's guards, which hold once the reading is above `least`. */
  guards: (least: number) => string[]
  /** The most that it was at any time, and after the move had ended. */
  most: number
  mostAfter: number
}

type Gauge = Pick<Reading, 'words' | 'guards'> & { read(): number }

/** In seconds. It is also the beat's cap, so an idle game has been seen not to meet the guard. */
export const WATCH = 3
const MOST_SUBJECTS = 300

/** The same for the same reading of another boot. */
export const keyOf = ({ guards }: Pick<Reading, 'guards'>): string => guards(0).join()

interface Subject {
  object: Object3D
  words: string
  /** The argument of `positionOf`. */
  source: string
}

/** What a playthrough can name: the camera, then each object that alone has its name, or its shape and colour. */
function subjectsOf(run: Run, isTyped: boolean): Subject[] {
  const { scene, camera } = run.view
  const named: Subject[] = []
  const unnamed: Subject[] = []
  scene.traverse((object) => {
    const id = idOf(object)
    if (object === scene) return
    if (id !== undefined) named.push({ object, words: `"${id}"`, source: literal(String(id)) })
    const colour = isShaped(object) && !Array.isArray(object.material) && colourOf(object)
    if (!colour) return
    const { type } = object.geometry
    const match = `object.geometry?.type === ${literal(type)} && object.material.color?.getHexString() === ${literal(colour)}`
    unnamed.push({ object, words: `the #${colour} ${type}`, source: `(object${isTyped ? ': any' : ''}) => ${match}` })
  })
  const counts = new Map<string, number>()
  for (const { source } of [...named, ...unnamed]) counts.set(source, (counts.get(source) ?? 0) + 1)
  const alone = [...named, ...unnamed].filter(
    ({ object, source }) => counts.get(source) === 1 && isDrawn(object) && !('isInstancedMesh' in object),
  )
  return [{ object: camera, words: 'the camera', source: '' }, ...alone.slice(0, MOST_SUBJECTS)]
}

/** Its distance, and then each direction, for what drifts or falls by itself. */
function gaugesOf({ object, words, source }: Subject): Gauge[] {
  const from = worldPosition(object)
  const position = `game.positionOf(${source})`
  const gauge = (test: (least: number) => string, measure: (at: Vector3) => number): Gauge => ({
    words: `${words} moves`,
    guards: (least) => [`before: ({ game }) => ${position}`, `achieves: ({ game }, from) => ${position}${test(least)}`],
    read: () => measure(worldPosition(object)),
  })
  return [
    gauge(
      (least) => `.distanceTo(from) > ${least}`,
      (at) => at.distanceTo(from),
    ),
    ...(['x', 'z', 'y'] as const).flatMap((axis) => [
      gauge(
        (least) => `.${axis} > from.${axis} + ${least}`,
        (at) => at[axis] - from[axis],
      ),
      gauge(
        (least) => `.${axis} < from.${axis} - ${least}`,
        (at) => from[axis] - at[axis],
      ),
    ]),
  ]
}

function textGauges(run: Run): Gauge[] {
  return textsOf(run.page).map((element) => {
    const [selector, was] = [selectorOf(element), element.textContent.trim()]
    return {
      words: `${selector} changes`,
      guards: () => changesText(selector, was).guards,
      read: () => Number((run.page.document.querySelector(selector)?.textContent.trim() ?? was) !== was),
    }
  })
}

/** Makes the move and watches what follows. The likeliest to be the player's doing come first. */
export async function readingsOf(visit: Visit, move: Move, isTyped: boolean): Promise<Reading[]> {
  const { game, run } = visit
  const allGauges = () => [...subjectsOf(run, isTyped).flatMap(gaugesOf), ...textGauges(run)]
  const gauges = allGauges()
  const readings = gauges.map(({ words, guards }) => ({ words, guards, most: 0, mostAfter: 0 }))
  const last = game.time + WATCH
  let hasEnded = false
  const note = () => {
    for (const [index, reading] of readings.entries()) {
      const value = gauges[index].read()
      reading.most = Math.max(reading.most, value)
      // Only what comes well inside the cap counts.
      if (hasEnded && game.time < last - 1) reading.mostAfter = Math.max(reading.mostAfter, value)
    }
  }
  const stopNoting = run.events.on('tick', note)
  await move.play(visit)
  hasEnded = true
  while (game.time < last) await game.tick()
  stopNoting()
  // The move may have made a twin of a subject, and a guard could then not tell which is meant.
  const lasting = new Set(allGauges().map(keyOf))
  return readings.filter((reading) => lasting.has(keyOf(reading)))
}
