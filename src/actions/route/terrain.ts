import { Box3, Vector3, type Mesh as ThreeMesh, type Object3D } from 'three'
import type { Part } from '../../world/drawn.ts'
import { BOLD, CAREFUL, doubtOf, HOPEFUL, type Boldness } from './doubt.ts'
import { Grid, type Build } from './grid.ts'
import { Mesh, MOST_TILES } from './mesh.ts'
import { toBox, type Piece } from './piece.ts'
import type { Recast } from './recast.ts'
import { Scenery } from './scenery.ts'
import { Triangles } from './triangles.ts'

/** A wall that is not drawn, between two places on the ground. */
export interface Barrier {
  from: Vector3
  to: Vector3
  /** Where the body met it. The rest is a guess. */
  contact: Vector3
}

/** What routes keep off. */
export interface Dangers {
  readonly isEmpty: boolean
  /** Whether any sweeps ground that is safe at times. */
  readonly haveSweeps: boolean
  gather(triangles: Triangles, withSweeps: boolean): void
}

/** The one line to which a game keeps its body. */
export interface Lane {
  origin: Vector3
  direction: Vector3
}

/** In radii of the body: how far its middle keeps from a hazard, and half the width of a lane. */
const BERTH = { usual: 1.5, bold: 1.1 }
const HALF_LANE = 1.6
/** In heights of the body, up and down. */
const LANE_WALL = 80

/** What the player knows of the ground: what is drawn, what bumps have taught, and the meshes made of both. */
export class Terrain {
  readonly scenery = new Scenery()
  /** Set before the first mesh is asked for. */
  recast!: Recast
  readonly #meshes = new Map<Boldness, Mesh>()
  /** Meshes that have stopped the body, and their geometries: what looks alike collides alike. */
  readonly #solid = new WeakSet<object>()
  readonly #passable = new WeakSet<Object3D>()
  #doubts = new WeakMap<Piece, number>()
  #builds: { usual: Build; bold: Build } | undefined
  #barriers: Barrier[] = []
  #aged = new Set<Barrier>()
  #floor: number | undefined
  #lane: Lane | undefined
  readonly #dangers: Dangers
  /** Decks, by their instances. */
  #leftOut = new Map<Object3D, Set<number>>()

  constructor(dangers: Dangers) {
    this.#dangers = dangers
  }

  get build(): Build {
    return this.#builds!.usual
  }

  /** `bold` is the most that the body might manage. */
  fit(builds: { usual: Build; bold: Build }): void {
    if (JSON.stringify(builds) === JSON.stringify(this.#builds)) return
    this.#builds = builds
    this.#doubts = new WeakMap()
    this.free()
  }

  /** Lays level ground without end, for a game that draws none. */
  layFloor(level: number): void {
    if (this.#floor !== undefined && Math.abs(level - this.#floor) < this.build.step) return
    this.#floor = level
    this.free()
  }

  get lane(): Lane | undefined {
    return this.#lane
  }

  keepTo(lane: Lane): void {
    this.#lane = lane
    this.#barriers = []
    this.free()
  }

  /** Leaves these out of the mesh from now on, and no others. Says whether any tile that has been built was touched. */
  leaveOut(parts: Part[]): boolean {
    const [before, now] = [this.#leftOut, new Map<Object3D, Set<number>>()]
    for (const { object, instance = 0 } of parts) now.set(object, (now.get(object) ?? new Set()).add(instance))
    this.#leftOut = now
    const changes = [...new Set([...before.keys(), ...now.keys()])].flatMap((object) => {
      const [was, is] = [before.get(object), now.get(object)]
      const piece = this.scenery.standing.get(object)
      const changed = [...(was ?? []), ...(is ?? [])].filter((i) => !was?.has(i) || !is?.has(i))
      return piece ? changed.map((i) => toBox(piece.boxes, 6 * i)) : []
    })
    return this.forget(changes)
  }

  /** Whether a hopeful route may pass where a careful one may not. */
  get hasFlimsy(): boolean {
    const isFlimsy = (piece: Piece) => this.heeds(piece, CAREFUL) && !this.heeds(piece, HOPEFUL)
    return this.#dangers.haveSweeps || [...this.scenery.standing.values()].some(isFlimsy)
  }

  get barriers(): readonly Barrier[] {
    return this.#barriers
  }

  addBarrier(barrier: Barrier): void {
    this.#setBarriers([...this.#barriers, barrier])
  }

  /** From now on, the barriers so far are hearsay: what they stood for may go. */
  ageBarriers(): void {
    this.#aged = new Set(this.#barriers)
  }

  /** For when there is no route. Drops the aged barriers and cuts back the guesses, and says whether there were any. */
  doubtBarriers(): boolean {
    const certain = 1.5 * this.build.radius
    const trim = (end: Vector3, contact: Vector3) =>
      end.distanceTo(contact) > 1.01 * certain ? end.clone().sub(contact).setLength(certain).add(contact) : end
    const kept = this.#barriers
      .filter((barrier) => !this.#aged.has(barrier))
      .map((barrier) => {
        const to = trim(barrier.to, barrier.contact)
        return to === barrier.to ? barrier : { ...barrier, to }
      })
    return this.#setBarriers(kept)
  }

  #setBarriers(barriers: Barrier[]): boolean {
    const changed = [
      ...barriers.filter((barrier) => !this.#barriers.includes(barrier)),
      ...this.#barriers.filter((barrier) => !barriers.includes(barrier)),
    ]
    this.#barriers = barriers
    this.forget(changed.map(({ from, to }) => new Box3().setFromPoints([from, to])))
    return changed.length > 0
  }

  /** Whether routes of this boldness go round it. */
  heeds(piece: Piece, boldness: Boldness): boolean {
    if (this.#solid.has(piece.object)) return true
    if (this.#passable.has(piece.object)) return false
    if (!this.#doubts.has(piece)) this.#doubts.set(piece, doubtOf(piece, this.build))
    const doubt = this.#doubts.get(piece)!
    return doubt > boldness || (doubt > 0 && this.#solid.has((piece.object as ThreeMesh).geometry))
  }

  noteSolid(object: Object3D): void {
    this.#solid.add(object).add((object as ThreeMesh).geometry)
    const alike = [...this.scenery.standing.values()].filter((piece) => sameGeometry(piece.object, object))
    this.forget(alike.map((piece) => toBox(piece.extent)))
  }

  /** Anything about the body's own size that it stands in cannot be in its way: a shadow's caster, a bush, a beacon. */
  noteStandingAt(feet: Vector3): void {
    const { height } = this.build
    const waist = feet.clone().setY(feet.y + height / 2)
    for (const { object, boxes } of this.scenery.standing.values()) {
      const isSmall = boxes.length === 6 && Math.max(boxes[3] - boxes[0], boxes[5] - boxes[2]) < height
      if (!isSmall || this.#passable.has(object)) continue
      const box = toBox(boxes)
      const core = box.clone().expandByVector(box.getSize(new Vector3()).multiplyScalar(-0.25).setY(0))
      if (core.containsPoint(waist)) this.notePassable(object)
    }
  }

  notePassable(object: Object3D): void {
    const piece = this.scenery.standing.get(object)
    if (!piece || this.#passable.has(object)) return
    this.#passable.add(object)
    this.forget([toBox(piece.extent)])
  }

  /** Says whether any tile that has been built was touched. */
  forget(changes: Box3[]): boolean {
    return [...this.#meshes.values()].filter((mesh) => mesh.forget(changes)).length > 0
  }

  meshFor(boldness: Boldness, feet: Vector3): Mesh {
    let mesh = this.#meshes.get(boldness)
    if (!mesh || mesh.size > MOST_TILES / 2) {
      mesh?.free()
      const build = boldness === BOLD ? this.#builds!.bold : this.build
      const grid = new Grid(build, feet, boldness === BOLD)
      const gather = (triangles: Triangles) => this.#gather(triangles, boldness)
      mesh = new Mesh(this.recast, build, grid, gather, (box) => this.#hazardsOver(box, grid, boldness))
      this.#meshes.set(boldness, mesh)
    }
    mesh.level = mesh.grid.toMesh(feet).y
    return mesh
  }

  #gather(triangles: Triangles, boldness: Boldness) {
    for (const piece of this.scenery.standing.values()) {
      if (this.heeds(piece, boldness)) triangles.addPiece(piece, this.#leftOut.get(piece.object))
    }
    if (this.#lane) this.#addLane(triangles, this.#lane)
    const { height, jump } = this.build
    for (const { from, to } of this.#barriers) triangles.addWall(from, to, Math.max(height, 1.2 * jump))
    const y = this.#floor
    if (y === undefined) return
    const { min, max } = triangles.box
    const corner = (x: number, z: number) => ({ x, y, z })
    triangles.addQuad(corner(min.x, min.z), corner(min.x, max.z), corner(max.x, max.z), corner(max.x, min.z))
  }

  #addLane(triangles: Triangles, { origin, direction }: Lane) {
    const { height, radius } = this.build
    const { min, max } = triangles.box
    const middle = new Vector3((min.x + max.x) / 2, origin.y, (min.z + max.z) / 2).sub(origin)
    const half = max.x - min.x + max.z - min.z
    const left = new Vector3(direction.z, 0, -direction.x)
    if (Math.abs(middle.dot(left)) > half) return
    for (const side of [HALF_LANE, -HALF_LANE]) {
      const foot = origin
        .clone()
        .addScaledVector(left, side * radius)
        .setY(origin.y - LANE_WALL * height)
      const [from, to] = [-half, half].map((end) =>
        foot.clone().addScaledVector(direction, middle.dot(direction) + end),
      )
      triangles.addWall(from, to, 2 * LANE_WALL * height)
    }
  }

  /** Only a careful route keeps off all the ground that a moving hazard sweeps. */
  #hazardsOver(box: Box3, grid: Grid, boldness: Boldness): Triangles['hazards'] {
    if (this.#dangers.isEmpty) return undefined
    const distance = BERTH[boldness === BOLD ? 'bold' : 'usual'] * this.build.radius
    const berth = Math.max(0, Math.ceil(distance / grid.cell - 0.01) - grid.erosion)
    const triangles = new Triangles(grid, box.clone().expandByScalar(berth * grid.cell))
    this.#dangers.gather(triangles, boldness === CAREFUL)
    return triangles.count > 0 ? { triangles, berth } : undefined
  }

  /** Gives back the WebAssembly memory. Meshes are built again when they are next needed. */
  free(): void {
    for (const mesh of this.#meshes.values()) mesh.free()
    this.#meshes.clear()
  }
}

const sameGeometry = (a: Object3D, b: Object3D) => (a as ThreeMesh).geometry === (b as ThreeMesh).geometry
