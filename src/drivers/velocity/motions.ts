import { Vector3, type Object3D } from 'three'
import { boundsOf } from '../../world/bounds.ts'
import { hasInstances } from '../../world/instances.ts'
import type { Run } from '../run.ts'
import { velocityAlong, type Sample } from './path.ts'
import { Swarm } from './swarm.ts'
import { KEPT, Trail } from './trail.ts'

interface Watched {
  object: Object3D
  /** Held here, since objects come in too many classes for their members to be read quickly. */
  elements: ArrayLike<number>
  children: Object3D[]
  /** Of its children, as last seen. Adding one changes either. */
  count: number
  youngest: Object3D | undefined
  trail: Trail
  swarm: Swarm | undefined
  /** The latest census that found it in the scene. */
  census: number
}

/** Until a velocity is asked for, a larger scene than this is looked at on fewer ticks, but at least this often, in seconds. */
const SPARSE = { objects: 100, every: 0.1 }
/** Ticks between walks of the whole scene, which drop what has gone. */
const CENSUS_EVERY = 120
/** So many instances cost as much to note as one object. */
const INSTANCES_TO_AN_OBJECT = 10
/** How many of the game's own vectors are followed at once. */
const MOST_POINTS = 32

/**
 * Where everything in the scene has lately been. A velocity may be asked of anything at any time, and cannot wait for a
 * tick, so this runs in every game's loop, and has to be cheap.
 */
export class Motions {
  readonly #run: Run
  readonly #known = new Map<Object3D, Watched>()
  #watched: Watched[] = []
  readonly #points = new Map<Vector3, Trail>()
  #tick = 0
  #census = 0
  #countedAt = 0
  #notedAt = 0
  /** Ticks from one look to the next. */
  #stride = 1
  /** For the latest looks that did not follow one on the tick before: how many ticks each covers. */
  readonly #spans = new Map<number, number>()
  #wasAsked = false

  constructor(run: Run) {
    this.#run = run
    run.events.on('tick', () => this.#afterTick())
    run.events.on('interludeTick', () => this.#afterTick())
    run.events.on('loadingTick', () => this.#afterTick())
    run.events.on('leave', () => this.#forget())
    run.events.on('close', () => this.#forget())
  }

  /** From now on, looks on every tick. */
  watchClosely(): void {
    this.#wasAsked = true
    if (this.#notedAt < this.#tick) this.#note()
  }

  /** Of an object's origin, or of one of its instances, in units a second. */
  ofObject(object: Object3D, instance?: number): Vector3 {
    this.watchClosely()
    const { trail, swarm } = this.#known.get(object) ?? this.#adopt(object)
    const size = () => boundsOf(object, instance).getSize(new Vector3()).length()
    return this.#along(instance !== undefined && swarm ? swarm.pathOf(instance) : trail.path, size)
  }

  /** A vector that is no object's position cannot be found beforehand, so it is followed from the first time of asking. */
  ofPoint(point: Vector3): Vector3 {
    this.watchClosely()
    const owner = this.#watched.find(({ object }) => object.position === point)
    if (owner) return this.ofObject(owner.object)
    const trail = this.#points.get(point) ?? new Trail(this.#tick, point.x, point.y, point.z)
    this.#points.delete(point)
    this.#points.set(point, trail)
    if (this.#points.size > MOST_POINTS) this.#points.delete(this.#points.keys().next().value!)
    return this.#along(trail.path, () => 0)
  }

  #along(path: Sample[], size: () => number): Vector3 {
    return velocityAlong(path, { now: this.#tick, fps: this.#run.fps, spans: this.#spans, size })
  }

  #afterTick() {
    if (++this.#tick - this.#notedAt >= this.#stride || this.#wasAsked) this.#note()
  }

  #note() {
    const { view } = this.#run.page.renders
    if (!view) return
    const tick = this.#tick
    if (tick - this.#notedAt > 1) this.#spans.set(tick, tick - this.#notedAt)
    if (this.#spans.size > KEPT) this.#spans.delete(this.#spans.keys().next().value!)
    this.#notedAt = tick
    if (tick - this.#countedAt >= CENSUS_EVERY * this.#stride || !this.#known.has(view.scene))
      this.#takeCensus([view.scene, view.camera])
    if (!this.#known.has(view.camera)) this.#adopt(view.camera)
    const all = this.#watched
    let load = all.length
    for (let i = 0; i < all.length; i++) {
      const watched = all[i]
      const { elements, children, count } = watched
      watched.trail.note(tick, elements[12], elements[13], elements[14])
      if (watched.swarm) load += watched.swarm.note(tick) / INSTANCES_TO_AN_OBJECT
      if (children.length !== count || (count > 0 && children[count - 1] !== watched.youngest))
        this.#adoptChildren(watched)
    }
    this.#stride = Math.min(Math.ceil(load / SPARSE.objects), Math.floor(SPARSE.every * this.#run.fps))
    if (this.#points.size > 0) for (const [{ x, y, z }, trail] of this.#points) trail.note(tick, x, y, z)
  }

  #adopt(object: Object3D): Watched {
    const { elements } = object.matrixWorld
    const watched: Watched = {
      object,
      elements,
      children: object.children,
      count: 0,
      youngest: undefined,
      trail: new Trail(this.#tick, elements[12], elements[13], elements[14]),
      swarm: hasInstances(object) ? new Swarm(object) : undefined,
      census: this.#census,
    }
    watched.swarm?.note(this.#tick)
    this.#known.set(object, watched)
    this.#watched.push(watched)
    return watched
  }

  /** `add` puts a child last, so the search goes from the end, and stops once it has been through the count's growth. */
  #adoptChildren(watched: Watched) {
    const { children } = watched
    let missing = children.length - watched.count
    for (let i = children.length - 1; i >= 0; i--) {
      if (!this.#known.has(children[i])) {
        this.#adopt(children[i])
        missing--
      } else if (missing <= 0) break
    }
    watched.count = children.length
    watched.youngest = children.at(-1)
  }

  #takeCensus(roots: Object3D[]) {
    const census = ++this.#census
    this.#countedAt = this.#tick
    const count = (object: Object3D) => {
      const watched = this.#known.get(object) ?? this.#adopt(object)
      watched.census = census
      watched.elements = object.matrixWorld.elements
      watched.children = object.children
    }
    for (const root of roots) root.traverse(count)
    for (const watched of this.#watched) if (watched.census !== census) this.#known.delete(watched.object)
    this.#watched = this.#watched.filter((watched) => watched.census === census)
  }

  #forget() {
    this.#known.clear()
    this.#points.clear()
    this.#watched = []
  }
}
