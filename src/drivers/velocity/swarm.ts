import { Matrix4, Vector3, type Object3D } from 'three'
import { instancesOf, matricesVersionOf } from '../../world/instances.ts'
import type { Sample } from './path.ts'
import { KEPT } from './trail.ts'

interface Snapshot {
  tick: number
  world: Matrix4
  /** x, y, z for each instance, relative to the mesh. */
  places: Float32Array
}

/** A step is the same instance's for sure if it is within this share of the step before. */
const STEADY = 0.5

/** The latest few places of each instance of one mesh. They are copied only when the game has flagged a change. */
export class Swarm {
  readonly #mesh: Object3D
  /** The latest first. */
  readonly #snapshots: Snapshot[] = []
  #version = NaN
  #count: number | undefined

  constructor(mesh: Object3D) {
    this.#mesh = mesh
  }

  /** Returns how many instances it had to copy. */
  note(tick: number): number {
    const mesh = this.#mesh
    const [last] = this.#snapshots
    const version = matricesVersionOf(mesh)
    const { count } = mesh as { count?: number }
    const isSame = version === this.#version && count === this.#count
    if (isSame && last.world.equals(mesh.matrixWorld)) return 0
    this.#version = version
    this.#count = count
    const places = isSame ? last.places : placesOf(mesh)
    if (this.#snapshots.unshift({ tick, world: new Matrix4().copy(mesh.matrixWorld), places }) > KEPT)
      this.#snapshots.pop()
    return isSame ? 0 : places.length / 3
  }

  pathOf(instance: number): Sample[] {
    const path: Sample[] = []
    let index: number | undefined = instance
    for (const [i, { tick, world, places }] of this.#snapshots.entries()) {
      if (index === undefined || 3 * index >= places.length) break
      const at = placeIn(places, index).applyMatrix4(world)
      const later = path.at(-1)
      if (later?.at.equals(at)) later.tick = tick
      else path.push({ tick, at })
      index = this.#earlierNumber(i, index)
    }
    return path
  }

  /** Games renumber instances as some go, so one that has leapt was the one whose own course led to its place. */
  #earlierNumber(snapshot: number, index: number): number | undefined {
    const [now, before, earlier = before] = this.#snapshots.slice(snapshot).map(({ places }) => places)
    if (!before) return undefined
    const at = placeIn(now, index)
    const missOf = (each: number) => {
      const from = placeIn(before, each)
      const step = 3 * each < earlier.length ? from.clone().sub(placeIn(earlier, each)) : new Vector3()
      const miss = Math.min(from.distanceTo(at), from.add(step).distanceTo(at))
      return { miss, isSteady: miss <= STEADY * step.length() }
    }
    const own = 3 * index < before.length ? missOf(index) : undefined
    if (own?.isSteady) return index
    let best = { index: own && index, miss: own?.miss ?? Infinity }
    for (let each = 0; each < before.length / 3; each++) {
      const { miss, isSteady } = missOf(each)
      if (isSteady && miss < best.miss) best = { index: each, miss }
    }
    return best.index
  }
}

const placeIn = (places: Float32Array, index: number) => new Vector3().fromArray(places, 3 * index)

function placesOf(mesh: Object3D): Float32Array {
  const { count, matrices } = instancesOf(mesh)!
  const places = new Float32Array(3 * count)
  for (let i = 0; i < count; i++) {
    places[3 * i] = matrices[16 * i + 12]
    places[3 * i + 1] = matrices[16 * i + 13]
    places[3 * i + 2] = matrices[16 * i + 14]
  }
  return places
}
