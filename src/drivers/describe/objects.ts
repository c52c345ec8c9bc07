import { Vector3, type InstancedMesh, type Object3D } from 'three'
import { boundsOf, worldPosition } from '../../world/bounds.ts'
import { isDrawn } from '../../world/drawn.ts'
import { idOf, matchesOf, nameOf, outermost } from '../find.ts'
import type { Run } from '../run.ts'
import { figure, place, show } from '../../text/wording.ts'
import { colourOf, isShaped, looksOf, meshesIn } from './looks.ts'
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

/** The lines about the scene, by heading. */
export function sceneSections(run: Run, places: Places, since: string): Record<string, string[] | undefined> {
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

  return {
    [`Camera: ${camera.type} at ${place(worldPosition(camera))}`]: undefined,
    'Names from the definition': Object.keys(run.definition.names ?? {}).map((name) =>
      lineFor(show(name), matchesOf(run, name)),
    ),
    'Objects with a name or id': namedLines(objects.filter(isNamed), (object) => looksOf(object, fileOf)),
    'Objects without, by file, shape and colour': grouped(
      drawn.filter((object) => !isNamed(object) && isShaped(object)),
      labelOf,
    ),
    [`Moved ${since}`]: grouped(
      [...changes.keys()].filter((object) => changes.get(object)),
      (object) => `${object === camera ? 'the camera' : labelOf(object)}  ${changes.get(object)}`,
    ),
    [`Added ${since}`]: grouped(added, labelOf),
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

/** Whole things come before their parts, of which a model has dozens. */
function namedLines(objects: Object3D[], looks: (object: Object3D) => string): string[] {
  const nameOfOne = (object: Object3D) => show(idOf(object))
  const stemOf = (object: Object3D) => nameOfOne(object).replace(/(?<=\D\D)\d+"$/, '')
  const byDepth = objects.toSorted((a, b) => depthOf(a) - depthOf(b))
  return groupsOf(byDepth, stemOf).flatMap(([, family]) => {
    const byName = groupsOf(family, nameOfOne)
    const range: typeof byName = [[`${byName[0][0]} to ${byName.at(-1)![0]}`, family]]
    return (byName.length > MOST_NUMBERED ? range : byName).map(([name, group]) => {
      const first = group.find(isDrawn) ?? group[0]
      return lineFor(`${name}  ${looks(first)}`, group, first)
    })
  })
}

function lineFor(label: string, group: Object3D[], first = group[0]): string {
  if (!first) return `${label}  matches nothing`
  const size = boundsOf(first).getSize(new Vector3())
  const instances = group.reduce((sum, one) => sum + ('isInstancedMesh' in one ? (one as InstancedMesh).count : 0), 0)
  const hidden = group.filter((one) => !isDrawn(one)).length
  return [
    label,
    group.length > 1 && `×${group.length}, ${hidden > 0 ? `${hidden} hidden, ` : ''}one`,
    `at ${place(worldPosition(first))}`,
    size.lengthSq() > 0 && `size ${size.toArray().map(figure).join('×')}`,
    instances > 0 && `${instances} instances`,
    group.length === 1 && hidden > 0 && '(hidden)',
  ]
    .filter(Boolean)
    .join('  ')
}
