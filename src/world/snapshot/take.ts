import { Matrix4 } from 'three'
import type { Camera, Object3D, Skeleton } from 'three'
import { forEachVisible } from '../drawn.ts'
import { isDrawable } from '../materials.ts'
import { viewpointOf, type Viewpoint } from '../picture/viewpoint.ts'
import { asRendered, type Reading } from '../reading.ts'
import { batchOf, type Batch } from './batches.ts'
import { foldBits, foldNumber } from './checksum.ts'
import { GeometryStates, type GeometryState } from './geometries.ts'
import { MaterialStates } from './materials.ts'
import { colourOf, signatureOfColour, type State } from './state.ts'

/** Enough of a scene to draw it later as it is now. */
export interface SceneSnapshot {
  viewpoint: Viewpoint
  scene: State
  /** The lights and what is drawn. */
  objects: ObjectState[]
  /** Those objects, and the bones and targets that they depend on. */
  placed: Object3D[]
  /** Sixteen numbers for each of `placed`. */
  matrices: Float64Array
  /** Equal for two runs that look the same. */
  checksum: number
  /** Roughly what keeping it costs. */
  bytes: number
}

export interface ObjectState extends State {
  source: Object3D
  geometry?: GeometryState
  batch?: Batch
  bytes: number
}

const BYTES_AN_OBJECT = 300

/** Takes snapshots of one game, which share what has not changed between them. It draws nothing and changes nothing. */
export class SceneSnapshotter {
  readonly #materials = new MaterialStates()
  readonly #geometries = new GeometryStates()

  take(scene: Object3D, camera: Camera, reading = asRendered): SceneSnapshot {
    const objects: ObjectState[] = []
    const placed: Object3D[] = []
    const skeletons = new Set<Skeleton>()
    const { mask } = camera.layers
    forEachVisible(scene, (object: any) => {
      if (!(object.layers.mask & mask)) return
      if (isDrawable(object)) {
        objects.push(this.#stateOfDrawable(object))
        placed.push(object)
        if (object.isSkinnedMesh && object.skeleton) skeletons.add(object.skeleton)
      } else if (object.isLight) {
        objects.push(stateOfLight(object))
        placed.push(object, object.target ?? object)
      }
    })
    for (const { bones } of skeletons) placed.push(...bones.filter(Boolean))

    const matrices = matricesOf(placed, reading)
    const viewpoint = copyOfViewpoint(camera, reading)
    const backdrop = stateOfScene(scene)
    const seen = [...viewpoint.matrixWorld.elements, ...viewpoint.projectionMatrix.elements, backdrop.signature]
    let checksum = seen.reduce(foldNumber, foldBits(0, matrices))
    let bytes = matrices.byteLength
    for (const object of objects) {
      checksum = foldNumber(checksum, object.signature)
      // What many objects share is counted for each of them, which errs on the safe side.
      bytes += BYTES_AN_OBJECT + object.bytes
    }
    return { viewpoint, scene: backdrop, objects, placed, matrices, checksum, bytes }
  }

  #stateOfDrawable(object: any): ObjectState {
    const { material, renderOrder } = object
    const geometry = object.geometry && this.#geometries.of(object.geometry)
    const state: ObjectState & Record<string, unknown> = {
      source: object,
      signature: renderOrder + (geometry?.signature ?? 0),
      bytes: geometry?.bytes ?? 0,
      geometry,
      material: undefined,
      renderOrder,
    }
    state.material = Array.isArray(material)
      ? material.map((one) => this.#addMaterial(state, one))
      : this.#addMaterial(state, material)
    if (object.isInstancedMesh) this.#addInstances(state, object)
    if (object.isBatchedMesh) addBatch(state, batchOf(object))
    if (object.morphTargetInfluences) {
      const weights: number[] = [...object.morphTargetInfluences]
      state.morphTargetInfluences = weights
      state.signature += weights.reduce(foldNumber, 0)
    }
    return state
  }

  #addMaterial(state: ObjectState, material: unknown) {
    if (!material) return material
    const added = this.#materials.of(material)
    state.signature = 1.01 * state.signature + added.signature
    state.bytes += added.map?.bytes ?? 0
    return added
  }

  /** These are always copied: a game places its coins once, and flags the matrices only when the first is taken. */
  #addInstances(state: ObjectState, { count, instanceMatrix, instanceColor }: any) {
    const matrices = this.#geometries.copy(instanceMatrix)
    const colours = instanceColor && this.#geometries.copy(instanceColor)
    Object.assign(state, { count, instanceMatrix: matrices, instanceColor: colours })
    state.signature += 1.43 * count + 2.87 * matrices.version + 5.03 * (colours?.version ?? 0)
    state.bytes += matrices.bytes + (colours?.bytes ?? 0)
  }
}

function addBatch(state: ObjectState, batch: Batch) {
  state.batch = batch
  state.signature += batch.checksum
  state.bytes += batch.bytes
}

function stateOfLight(light: any): ObjectState {
  const { color, groundColor, intensity, distance = 0, decay = 0, angle = 0, penumbra = 0, target } = light
  const numbers = { intensity, distance, decay, angle, penumbra }
  const colours = signatureOfColour(color) + 3.07 * signatureOfColour(groundColor)
  const signature = Object.values(numbers).reduce(foldNumber, 0) + colours
  const fields = { ...numbers, color: colourOf(color), groundColor: colourOf(groundColor), target }
  return { source: light, signature, bytes: 0, ...fields }
}

function stateOfScene(scene: any): State {
  const { background, environment, fog } = scene
  const fields = {
    background: background?.isColor ? colourOf(background) : background,
    environment,
    fog: fog && { ...fog, color: colourOf(fog.color) },
  }
  const haze = fog ? signatureOfColour(fog.color) + (fog.density ?? fog.near + 1.61 * fog.far) : 0
  return { source: scene, signature: signatureOfColour(background) + 3.07 * haze, ...fields }
}

function matricesOf(objects: Object3D[], reading: Reading): Float64Array {
  const matrices = new Float64Array(16 * objects.length)
  for (let at = 0; at < objects.length; at++) matrices.set(reading.worldOf(objects[at]).elements, 16 * at)
  return matrices
}

function copyOfViewpoint(camera: Camera, reading: Reading): Viewpoint {
  const viewpoint = viewpointOf(camera, reading)
  return {
    ...viewpoint,
    matrixWorld: new Matrix4().copy(viewpoint.matrixWorld),
    projectionMatrix: new Matrix4().copy(viewpoint.projectionMatrix),
  }
}
