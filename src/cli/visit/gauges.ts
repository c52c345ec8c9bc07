// What a guard can read of a game, each in two forms: as a function, and as the guard's source.

import type { Mesh, Object3D, Quaternion, Vector3 } from 'three'
import { textsOf } from '../../drivers/describe/elements.ts'
import { colourOf, isShaped, meshesIn } from '../../drivers/describe/looks.ts'
import { selectorOf } from '../../drivers/describe/selectors.ts'
import { idOf } from '../../drivers/find.ts'
import type { Run } from '../../drivers/run.ts'
import { worldPosition } from '../../world/bounds.ts'
import { isDrawn } from '../../world/drawn.ts'
import { literal } from '../init/literal.ts'
import { ANY } from '../init/source.ts'
import { changesText } from './moves.ts'

export interface Gauge {
  /** For a beat's name. */
  words: string
  /** The members of a beat's guards, which hold once the reading is above what stands for `LEAST`. */
  guards: string[]
  /** A function that the guards call. */
  declares?: string
  /** How far it has gone since the gauge was made. */
  read(): number
}

interface Subject {
  object: Object3D
  words: string
  /** The source of a target. */
  target: string
}

/** No text of a game's has it, since `literal` escapes it. */
export const LEAST = '\u0001'

const MOST_SUBJECTS = 300
const MOST_CROWDS = 12
const MOST_IN_CROWD = 500
/** Each look at a crowd goes through the whole scene. */
const MOST_FOR_CROWDS = 5000

const MIDDLE = `/** The mean position of what a match picks. */
function middleOf(game${ANY}, match${ANY}) {
  const spots = game.spots(match)
  const sum = game.positionOf([0, 0, 0])
  for (const { position } of spots) sum.add(position)
  return sum.divideScalar(spots.length)
}`

const isInstanced = (object: Object3D) => 'isInstancedMesh' in object || 'isBatchedMesh' in object

function lookOf(object: Object3D): Subject | undefined {
  const colour = isShaped(object) && !Array.isArray(object.material) && colourOf(object)
  if (!colour) return undefined
  const { type } = object.geometry
  const match = `object.geometry?.type === ${literal(type)} && object.material.color?.getHexString() === ${literal(colour)}`
  return { object, words: `the #${colour} ${type}`, target: `(object${ANY}) => ${match}` }
}

/** The scene's objects, grouped by each target that picks them: a name, or a shape and a colour. */
function groupsOf(scene: Object3D): Record<'named' | 'alike', Subject[][]> {
  const [named, alike] = [new Map<string, Subject[]>(), new Map<string, Subject[]>()]
  const add = (groups: Map<string, Subject[]>, subject: Subject) =>
    groups.get(subject.target)?.push(subject) ?? groups.set(subject.target, [subject])
  scene.traverse((object) => {
    if (object === scene) return
    const [id, look] = [idOf(object), lookOf(object)]
    if (id !== undefined) add(named, { object, words: `"${id}"`, target: literal(String(id)) })
    if (look) add(alike, look)
  })
  return { named: [...named.values()], alike: [...alike.values()] }
}

/** The last resort, for what has neither a name nor a look of its own. */
function placedIn(scene: Object3D): Subject[] {
  const childrenOf = ({ object, words, target }: Subject) =>
    object.children.slice(0, MOST_SUBJECTS).map((child, index) => ({
      object: child,
      words: `${words}.children[${index}]`,
      target: `${target}.children[${index}]`,
    }))
  const top = childrenOf({ object: scene, words: 'scene', target: 'game.scene' })
  return [...top, ...top.flatMap(childrenOf)]
    .slice(0, MOST_SUBJECTS)
    .filter(({ object }) => !isInstanced(object) && meshesIn(object).length > 0)
}

/** Its distance, and then each direction, for what drifts or falls by itself. */
function moveGauges(words: string, position: string, positionNow: () => Vector3 | undefined): Gauge[] {
  const from = positionNow()
  if (!from) return []
  const gauge = (test: string, measure: (at: Vector3) => number): Gauge => ({
    words: `${words} moves`,
    guards: [`before: ({ game }) => ${position}`, `achieves: ({ game }, from) => ${position}${test}`],
    read: () => measure(positionNow() ?? from),
  })
  return [
    gauge(`.distanceTo(from) > ${LEAST}`, (at) => at.distanceTo(from)),
    ...(['x', 'z', 'y'] as const).flatMap((axis) => [
      gauge(`.${axis} > from.${axis} + ${LEAST}`, (at) => at[axis] - from[axis]),
      gauge(`.${axis} < from.${axis} - ${LEAST}`, (at) => from[axis] - at[axis]),
    ]),
  ]
}

function turnGauge(words: string, rotation: string, rotationNow: () => Quaternion): Gauge {
  const from = rotationNow()
  return {
    words: `${words} turns`,
    guards: [`before: ({ game }) => ${rotation}`, `achieves: ({ game }, from) => ${rotation}.angleTo(from) > ${LEAST}`],
    read: () => rotationNow().angleTo(from),
  }
}

function textGauges({ page }: Run): Gauge[] {
  return textsOf(page)
    .slice(0, MOST_SUBJECTS)
    .map((element) => {
      const [selector, was] = [selectorOf(element), element.textContent.trim()]
      return {
        words: `${selector} changes`,
        guards: changesText(selector, was).guards,
        read: () => Number((page.document.querySelector(selector)?.textContent.trim() ?? was) !== was),
      }
    })
}

/** As when a shot is fired, a tower is built or a tile is taken. */
function countGauges({ game }: Run): Gauge[] {
  const from = game.metrics().meshes
  const gauge = (words: string, test: string, sign: number): Gauge => ({
    words,
    guards: [
      'before: ({ game }) => game.metrics().meshes',
      `achieves: ({ game }, from) => game.metrics().meshes ${test} ${LEAST}`,
    ],
    read: () => sign * (game.metrics().meshes - from),
  })
  return [gauge('more is drawn', '> from +', 1), gauge('less is drawn', '< from -', -1)]
}

/** The likeliest to be the player's doing, and to outlast changes to the game, come first. */
export function gaugesOf(run: Run): Gauge[] {
  const { game } = run
  const { named, alike } = groupsOf(run.view.scene)
  const isSingle = (group: Subject[]) => group.length === 1 && !isInstanced(group[0].object)
  const alone = [...named, ...alike]
    .filter(isSingle)
    .flat()
    .filter(({ object }) => isDrawn(object))
    .slice(0, MOST_SUBJECTS)
  const sizeOf = (group: Subject[]) =>
    group.reduce(
      (sum, { object }) => sum + (isInstanced(object) ? ((object as { count?: number }).count ?? Infinity) : 1),
      0,
    )
  const crowds = alike
    .filter((group) => !isSingle(group) && sizeOf(group) <= MOST_IN_CROWD)
    .sort((a, b) => sizeOf(a) - sizeOf(b))
    .slice(0, alike.flat().length > MOST_FOR_CROWDS ? 0 : MOST_CROWDS)
  const placed = placedIn(run.view.scene)

  /** Several gauges read one position. */
  function eachTick<T>(read: () => T): () => T {
    let seen: { frame: number; value: T } | undefined
    return () => (seen?.frame === run.frame ? seen : (seen = { frame: run.frame, value: read() })).value
  }
  const moves = ({ object, words, target }: Subject) =>
    moveGauges(
      words,
      `game.positionOf(${target})`,
      eachTick(() => worldPosition(object)),
    )
  const turns = ({ object, words, target }: Subject) =>
    turnGauge(words, `game.find(${target}).quaternion.clone()`, () => object.quaternion.clone())
  function crowdMoves([{ object, words, target }]: Subject[]) {
    const [type, colour] = [(object as Mesh).geometry.type, colourOf(object as Mesh)]
    const match = (other: any) => other.geometry?.type === type && other.material.color?.getHexString() === colour
    const middleNow = eachTick(() => {
      const spots = game.spots(match)
      const sum = game.positionOf([0, 0, 0])
      for (const { position } of spots) sum.add(position)
      return spots.length > 0 ? sum.divideScalar(spots.length) : undefined
    })
    const gauges = moveGauges(`${words} group`, `middleOf(game, ${target})`, middleNow)
    return gauges.map((gauge) => ({ ...gauge, declares: MIDDLE }))
  }

  return [
    ...moveGauges(
      'the camera',
      'game.positionOf()',
      eachTick(() => game.positionOf()),
    ),
    ...alone.flatMap(moves),
    turnGauge('the camera', 'game.camera.getWorldQuaternion(game.camera.quaternion.clone())', () =>
      game.camera.getWorldQuaternion(game.camera.quaternion.clone()),
    ),
    ...alone.map(turns),
    ...crowds.flatMap(crowdMoves),
    ...textGauges(run),
    ...placed.flatMap(moves),
    ...placed.map(turns),
    ...countGauges(run),
  ]
}
