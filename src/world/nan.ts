import type { Light, Mesh, MeshBasicMaterial, Object3D, SkinnedMesh } from 'three'
import { valuesOf, versionOf, type Attribute } from './attributes.ts'
import { instancesOf } from './instances.ts'
import { materialsOf, shows } from './materials.ts'

export interface FoundNaN {
  object: Object3D
  /** Completes "has NaN in …": 'its position', 'the matrix of instance 3'. */
  where: string
}

/** Looks for NaN in what a render draws. It reads a buffer again only once the game has marked that as changed. */
export class NaNFinder {
  /** How many objects it has looked at, in all. */
  visited = 0
  readonly #buffers = new WeakMap<object, { version: number | undefined; hasNaN: boolean }>()
  readonly #isIgnored: (object: Object3D) => boolean

  /** `isIgnored` is asked only about an object in which NaN has been found. */
  constructor(isIgnored: (object: Object3D) => boolean) {
    this.#isIgnored = isIgnored
  }

  /** Pools park their spare objects at NaN or at infinity, so what is hidden, or scaled to nothing, is passed over. */
  find(object: Object3D, layers: number): FoundNaN | undefined {
    if (object.visible === false) return undefined
    this.visited++
    if ((object.layers.mask & layers) !== 0) {
      const found = (object as Mesh).geometry ? this.#inDrawable(object as Mesh) : inLight(object as Light)
      if (found && !isParked(object) && !this.#isIgnored(object)) return found
    }
    const { children } = object
    for (let i = 0; i < children.length; i++) {
      const found = this.find(children[i], layers)
      if (found) return found
    }
    return undefined
  }

  #inDrawable(object: Mesh): FoundNaN | undefined {
    const found = inPlacement(object) ?? inMaterial(object) ?? inPose(object)
    if (found) return drawsAnything(object) ? found : undefined
    const where = this.#inVertices(object) ?? this.#inInstances(object)
    return where && drawsAnything(object) ? { object, where } : undefined
  }

  #inVertices({ geometry }: Mesh): string | undefined {
    const position = geometry.attributes?.position as Attribute | undefined
    if (!position) return inOldGeometry(geometry)
    if (!this.#hasNaN(position)) return undefined
    const { index, drawRange } = geometry
    const points = valuesOf(position, 3)
    const end = Math.min(drawRange.start + drawRange.count, (index ?? position).count)
    for (let corner = drawRange.start; corner < end; corner++) {
      const vertex = index?.array?.[corner] ?? corner
      if (holdsNaN(points, vertex * 3, 3)) return `vertex ${vertex} of its geometry`
    }
    return undefined
  }

  #inInstances(object: Mesh): string | undefined {
    const { instanceMatrix } = object as { instanceMatrix?: Attribute }
    if (instanceMatrix && !this.#hasNaN(instanceMatrix)) return undefined
    const instances = instancesOf(object)
    if (!instances) return undefined
    const { matrices } = instances
    for (let instance = 0; instance < instances.count; instance++) {
      const at = instance * 16
      if (!holdsNaN(matrices, at, 16) || !instances.isShown(instance)) continue
      const hasNoSize = [0, 4, 8].some((column) => [0, 1, 2].every((row) => matrices[at + column + row] === 0))
      if (!hasNoSize) return `the matrix of instance ${instance}`
    }
    return undefined
  }

  #hasNaN(attribute: Attribute): boolean {
    const version = versionOf(attribute)
    const known = this.#buffers.get(attribute)
    if (known && known.version === version) return known.hasNaN
    const array = attribute.array ?? []
    const hasNaN = holdsNaN(array, 0, array.length)
    this.#buffers.set(attribute, { version, hasNaN })
    return hasNaN
  }
}

function holdsNaN(values: ArrayLike<number>, from: number, length: number): boolean {
  for (let i = from; i < from + length; i++) if (Number.isNaN(values[i])) return true
  return false
}

const isNaNVector = ({ x, y, z }: { x: number; y: number; z: number }) =>
  Number.isNaN(+x) || Number.isNaN(+y) || Number.isNaN(+z)

const isMisplaced = ({ matrixWorld }: Object3D) => holdsNaN(matrixWorld.elements, 0, 16)

/** Names the outermost object that has gone wrong, since all that is under it follows. */
function inPlacement(drawn: Object3D): FoundNaN | undefined {
  if (!isMisplaced(drawn)) return undefined
  let object = drawn
  while (object.parent && isMisplaced(object.parent)) object = object.parent
  const { position, quaternion, scale } = object
  if (isNaNVector(position)) return { object, where: 'its position' }
  if (isNaNVector(quaternion)) return { object, where: 'its rotation' }
  if (isNaNVector(scale)) return { object, where: 'its scale' }
  // Multiplying matrices turns a place at infinity into NaN.
  const isAtInfinity = !Number.isFinite(position.x + position.y + position.z)
  return isAtInfinity ? undefined : { object, where: 'its matrix' }
}

const isNaNColour = (colour: { r: number; g: number; b: number } | undefined) =>
  typeof colour?.r === 'number' && Number.isNaN(colour.r + colour.g + colour.b)

function inMaterial(object: Mesh): FoundNaN | undefined {
  const material = object.material as MeshBasicMaterial | MeshBasicMaterial[]
  const where = Array.isArray(material) ? material.map(whereInMaterial).find(Boolean) : whereInMaterial(material)
  return where ? { object, where } : undefined
}

function whereInMaterial(material: MeshBasicMaterial | undefined): string | undefined {
  if (!material?.visible) return undefined
  if (isNaNColour(material.color)) return "its material's colour"
  return material.transparent && Number.isNaN(material.opacity) ? "its material's opacity" : undefined
}

function inPose(object: Mesh): FoundNaN | undefined {
  if (object.morphTargetInfluences?.some(Number.isNaN)) return { object, where: 'its morph target influences' }
  const bone = (object as SkinnedMesh).skeleton?.bones.find((one) => one && isMisplaced(one))
  return bone && { object, where: `the matrix of its bone ${JSON.stringify(bone.name)}` }
}

/** NaN in a light blackens all that it lights. */
function inLight(object: Light): FoundNaN | undefined {
  if (object.isLight !== true || object.intensity === 0) return undefined
  if (Number.isNaN(object.intensity)) return { object, where: 'its intensity' }
  if (isNaNColour(object.color)) return { object, where: 'its colour' }
  return 'isAmbientLight' in object ? undefined : inPlacement(object)
}

/** Before r125 a geometry could be a list of vertices. */
function inOldGeometry(geometry: object): string | undefined {
  const vertex = (geometry as { vertices?: Object3D['position'][] }).vertices?.findIndex(isNaNVector) ?? -1
  return vertex < 0 ? undefined : `vertex ${vertex} of its geometry`
}

function drawsAnything(object: Mesh): boolean {
  const { geometry } = object
  const isEmpty = geometry.drawRange?.count === 0 || (geometry.attributes && !geometry.attributes.position?.count)
  return !isEmpty && Reflect.get(object, 'count') !== 0 && materialsOf(object).some(shows)
}

function isParked(object: Object3D | null): boolean {
  if (!object) return false
  const { x, y, z } = object.scale
  return (x === 0 && y === 0) || (y === 0 && z === 0) || (x === 0 && z === 0) || isParked(object.parent)
}
