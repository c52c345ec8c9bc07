import type { Light, LOD, Mesh, Object3D, Scene, SkinnedMesh } from 'three'
import { buffersOf } from './geometry.ts'
import { instancesOf } from './instances.ts'
import type { Instances } from './instances.ts'
import { isDrawable, materialsOf } from './materials.ts'
import { cameraFields, fogFields, lightFields, objectFields, objectKinds, sceneFields } from './outline/fields.ts'
import { digestOfNumbers, formatNumbers, rounded } from './outline/numbers.ts'
import { kindOf, quoted, Wording, words } from './outline/values.ts'
import { localMatrix } from './reading.ts'

/** Users commit outlines and their hashes, so what this version writes never changes. */
export const OUTLINE_VERSION = 1

/** A mesh with more instances than this gets a line for each run of so many, rather than for each instance. */
const INSTANCES_LISTED = 1024

/** A line for each object and instance, hidden ones too. It is the same before and after a render. */
export function sceneOutline(scene: Object3D): string {
  const lines = [`scene outline ${OUTLINE_VERSION}`]
  const wording = new Wording()

  function add(object: Object3D, indent: string): void {
    lines.push(indent + objectLine(object, wording))
    const instances = instancesOf(object)
    if (instances)
      for (const line of instanceLines(instances)) lines.push(`${indent}  ${words(quoted(object.name), line)}`)
    for (const child of object.children) add(child, `${indent}  `)
  }

  add(scene, '')
  return `${lines.join('\n')}\n`
}

function objectLine(object: Object3D, wording: Wording): string {
  const { fog, isScene } = object as Scene
  const { morphTargetInfluences } = object as Mesh
  const handPlaced = object.matrixWorldAutoUpdate === false
  return words(
    kindOf(object, objectKinds, 'Object3D'),
    quoted(object.name),
    !object.visible && !isChosenByRender(object) && 'hidden',
    placement(localMatrix(object).elements),
    handPlaced && words('in the world', placement(object.matrixWorld.elements)),
    wording.fields(object, objectFields),
    isScene && wording.fields(object, sceneFields),
    isScene && fog && words('fog', wording.fields(fog, fogFields)),
    'isLight' in object && lightInWords(object as Light, wording),
    'isCamera' in object && wording.fields(object, cameraFields),
    'isLOD' in object && `levels ${formatNumbers((object as LOD).levels.map((level) => level.distance))}`,
    'isSprite' in object
      ? wording.fields(object, { center: [0.5, 0.5] })
      : isDrawable(object) && wording.geometry(buffersOf(object)),
    morphTargetInfluences?.some(rounded) && `morphs ${formatNumbers(morphTargetInfluences)}`,
    'isSkinnedMesh' in object && skinInWords(object as SkinnedMesh),
    ...materialsOf(object).map((material) => wording.material(material)),
  )
}

function isChosenByRender(object: Object3D): boolean {
  const lod = object.parent as LOD | null
  return !!lod?.isLOD && lod.autoUpdate && lod.levels.some((level) => level.object === object)
}

/** Read off the matrix, since one rotation has many Euler angles and two quaternions. */
function placement(elements: ArrayLike<number>, at = 0): string {
  const pick = (...indices: number[]) => indices.map((i) => rounded(elements[at + i]))
  const position = pick(12, 13, 14)
  const scale = pick(0, 5, 10)
  const turned = pick(1, 2, 4, 6, 8, 9).some((value) => value !== 0)
  return words(
    position.some((value) => value !== 0) && `at (${position.join(', ')})`,
    turned
      ? `axes ${[0, 4, 8].map((i) => `(${pick(i, i + 1, i + 2).join(', ')})`).join(' ')}`
      : scale.some((value) => value !== 1) && `scale (${scale.join(', ')})`,
  )
}

function lightInWords(light: Light & { target?: Object3D; sh?: { toArray(): number[] } }, wording: Wording): string {
  return words(
    wording.fields(light, lightFields),
    light.target && `towards ${formatNumbers(localMatrix(light.target).elements.slice(12, 15))}`,
    light.sh && `#${digestOfNumbers(light.sh.toArray())}`,
  )
}

function skinInWords({ skeleton, bindMatrix }: SkinnedMesh): string {
  if (!skeleton) return ''
  const matrices = [bindMatrix, ...skeleton.boneInverses, ...skeleton.bones.filter(Boolean).map(localMatrix)]
  return `skin ${skeleton.bones.length} bones #${digestOfNumbers(matrices.flatMap((matrix) => matrix.elements))}`
}

function instanceLines(instances: Instances): string[] {
  const { count, matrices } = instances
  const lines: string[] = []
  if (count <= INSTANCES_LISTED) {
    for (let i = 0; i < count; i++)
      lines.push(words(`instance ${i}`, instances.isDrawn(i) ? instanceInWords(instances, i) : 'hidden'))
    return lines
  }
  for (let first = 0; first < count; first += INSTANCES_LISTED) {
    const end = Math.min(first + INSTANCES_LISTED, count)
    const values: number[] = []
    for (let i = first; i < end; i++) {
      if (!instances.isDrawn(i)) continue
      const { start = 0, count: length = 0 } = instances.rangeOf(i) ?? {}
      values.push(i, start, length, ...(instances.colourOf(i) ?? []))
      for (let element = 0; element < 16; element++) values.push(matrices[i * 16 + element])
    }
    lines.push(`instances ${first} to ${end - 1} #${digestOfNumbers(values)}`)
  }
  return lines
}

function instanceInWords(instances: Instances, instance: number): string {
  const range = instances.rangeOf(instance)
  const colour = instances.colourOf(instance)
  return words(
    placement(instances.matrices, instance * 16),
    range && `range ${formatNumbers([range.start, range.count])}`,
    colour && `color ${formatNumbers(colour)}`,
  )
}
