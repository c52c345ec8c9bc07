import { Vector3, type InstancedMesh, type Object3D } from 'three'
import { boundsOf, worldPosition } from '../../world/bounds.ts'
import { forEachVisible, isDrawn } from '../../world/drawn.ts'
import { instancesOf } from '../../world/instances.ts'
import { idOf, matchesOf, nameOf, outermost } from '../find.ts'
import type { Run } from '../run.ts'
import { figure, place, show } from '../../text/wording.ts'
import { colourOf, isShaped, looksOf, meshesIn } from './looks.ts'
import { bodyToPaste, namesToPaste } from './matches.ts'
import { modelFileFinder } from './model-files.ts'

/** Each object's local matrix at some earlier time, and how often its instances had been written. */
export type Places = WeakMap<Object3D, { matrix: number[]; edits?: number }>

const STILL = 1e-4
/** More names than this that differ only in a number are given as one line. */
const MOST_NUMBERED = 4

const editsOf = (object: Object3D) => (object as Partial<InstancedMesh>).instanceMatrix?.version

export function notePlaces(run: Run): Places {
  const places: Places = new WeakMap()
  const note = (object: Object3D) => places.set(object, { matrix: [...object.matrix.elements], edits: editsOf(object) })
  const { view } = run.page.renders
  view?.scene.traverse(note)
  if (view) note(view.camera)
  return places
}

/** The drawn objects whose positions have changed. */
export function movedSince(run: Run, places: Places): Object3D[] {
  const moved: Object3D[] = []
  forEachVisible(run.view.scene, (object) => {
    if (!('isBone' in object) && changeOf(object, places) === 'moves') moved.push(object)
  })
  return moved
}

export interface SceneOptions {
  /** Words the moment at which the places were noted. */
  since?: string
  /** Keeps the lines that hold this text, in any case, or that match this pattern. Nothing is then folded. */
  filter?: string | RegExp
  /** Whether to offer a `body` from among what has moved. */
  guessesBody?: boolean
  /** Whether the entries to paste are for TypeScript. */
  isTyped?: boolean
}

/** The lines about the scene, by heading. */
export function sceneSections(
  run: Run,
  places: Places,
  { since = 'since boot', filter, guessesBody = true, isTyped = false }: SceneOptions,
): Record<string, string[] | undefined> {
  const { scene, camera } = run.view
  const fileOf = modelFileFinder(run.page)
  const objects: Object3D[] = []
  scene.traverse((object) => {
    if (object !== scene && !('isBone' in object)) objects.push(object)
  })
  const drawn = objects.filter((object) => object !== camera && isDrawn(object))
  const isNamed = (object: Object3D) => idOf(object) !== undefined
  const labelOf = (object: Object3D) => {
    if (isNamed(object)) return show(idOf(object))
    const [mesh] = isShaped(object) ? [] : meshesIn(object)
    const sample = mesh && !fileOf(mesh) ? `, such as ${mesh.geometry.type} #${colourOf(mesh) ?? '?'}` : ''
    return looksOf(object, fileOf) + sample + within(run, object)
  }
  const changes = new Map([camera, ...drawn].map((object) => [object, changeOf(object, places)]))
  const added = outermost(drawn.filter((object) => !places.has(object) && meshesIn(object).length > 0))
  const families = familiesOf(objects.filter(isNamed))
  const numbered = families.filter(isNumbered).flatMap(([first]) => (first.name === idOf(first) ? first : []))
  const moved = [...changes.keys()].filter((object) => changes.get(object))
  /** Labels each of these objects, or its family if many of that are among them. */
  const labelAmong = (some: Object3D[]) => {
    const crowds = filter === undefined ? familiesOf(some.filter(isNamed)).filter(isNumbered) : []
    const ranges = new Map(crowds.flatMap((family) => family.map((one) => [one, rangeOf(family)] as const)))
    return (object: Object3D) => (object === camera ? 'the camera' : (ranges.get(object) ?? labelOf(object)))
  }
  const labelOfMoved = labelAmong(moved)
  const unnamed = drawn.filter((object) => !isNamed(object))
  const toPaste = () => [
    ...bodyToPaste(run, guessesBody ? movedSince(run, places) : [], isTyped),
    ...namesToPaste(run, unnamed, numbered, isTyped),
  ]

  return {
    [`Camera: ${camera.type} at ${place(worldPosition(camera))}`]: undefined,
    'Names from the definition': Object.keys(run.definition.names ?? {}).map((name) =>
      lineFor(show(name), matchesOf(run, name)),
    ),
    'Objects with a name or id': namedLines(families, filter === undefined, (object) => looksOf(object, fileOf)),
    'Objects without, by file, shape and colour': grouped(unnamed.filter(isShaped), labelOf),
    [`Moved ${since}`]: grouped(moved, (object) => `${labelOfMoved(object)}  ${changes.get(object)}`),
    [`Added ${since}`]: grouped(added, labelAmong(added)),
    'To paste into the definition': filter === undefined ? toPaste() : [],
  }
}

function changeOf(object: Object3D, places: Places): string | undefined {
  const before = places.get(object)
  if (!before) return undefined
  const differs = object.matrix.elements.map((value, index) => Math.abs(value - before.matrix[index]) > STILL)
  if (differs.slice(12).includes(true)) return 'moves'
  if (differs.includes(true)) return 'turns or scales'
  return before.edits === editsOf(object) ? undefined : 'its instances change'
}

function within(run: Run, { parent }: Object3D): string {
  const name = parent?.parent ? nameOf(run, parent) : ''
  return name === '' || name.startsWith('an unnamed') ? '' : ` in ${name}`
}

function groupsOf(objects: Object3D[], keyOf: (object: Object3D) => string): [string, Object3D[]][] {
  const groups = new Map<string, Object3D[]>()
  for (const object of objects) {
    const key = keyOf(object)
    if (!groups.get(key)?.push(object)) groups.set(key, [object])
  }
  return [...groups]
}

/** What is rare is likelier to be a target than what is everywhere. */
function grouped(objects: Object3D[], keyOf: (object: Object3D) => string): string[] {
  return groupsOf(objects, keyOf)
    .sort(([, a], [, b]) => a.length - b.length)
    .map(([key, group]) => lineFor(key, group))
}

const depthOf = ({ parent }: Object3D): number => (parent ? depthOf(parent) + Number(idOf(parent) !== undefined) : 0)

const nameOfOne = (object: Object3D) => show(idOf(object))

/** The objects whose names differ only in their numbers. Whole things come before their parts, of which a model has dozens. */
function familiesOf(objects: Object3D[]): Object3D[][] {
  // A bare number is an id, and says nothing of its object's kind.
  const stemOf = (object: Object3D) =>
    /\p{L}/u.test(nameOfOne(object)) ? nameOfOne(object).replaceAll(/\d+/g, '#') : nameOfOne(object)
  const byDepth = objects.toSorted((a, b) => depthOf(a) - depthOf(b))
  return groupsOf(byDepth, stemOf).map(([, family]) => family)
}

const isNumbered = (family: Object3D[]) => new Set(family.map(idOf)).size > MOST_NUMBERED

const rangeOf = (family: Object3D[]) => `${nameOfOne(family[0])} to ${nameOfOne(family.at(-1)!)}`

function namedLines(families: Object3D[][], folds: boolean, looks: (object: Object3D) => string): string[] {
  return families.flatMap((family) => {
    const groups = folds && isNumbered(family) ? [[rangeOf(family), family] as const] : groupsOf(family, nameOfOne)
    return groups.map(([name, group]) => {
      const first = group.find(isDrawn) ?? group[0]
      return lineFor(`${name}  ${looks(first)}`, group, first)
    })
  })
}

function drawnInstancesOf(object: Object3D): number {
  const instances = instancesOf(object)
  return Array.from({ length: instances?.count ?? 0 }).filter((_, instance) => instances!.isDrawn(instance)).length
}

function lineFor(label: string, group: Object3D[], first = group[0]): string {
  if (!first) return `${label}  matches nothing`
  const size = boundsOf(first).getSize(new Vector3())
  const instances = group.reduce((sum, one) => sum + drawnInstancesOf(one), 0)
  const hidden = group.filter((one) => !isDrawn(one)).length
  return [
    label,
    group.length > 1 && `×${group.length}, ${hidden > 0 ? `${hidden} hidden, ` : ''}one`,
    `at ${place(worldPosition(first))}`,
    size.lengthSq() > 0 && `size ${size.toArray().map(figure).join('×')}`,
    instancesOf(first) && `${instances} instances drawn`,
    group.length === 1 && hidden > 0 && '(hidden)',
  ]
    .filter(Boolean)
    .join('  ')
}
