import { Matrix4, Vector3 } from 'three'
import { normalOf } from '../normal.ts'
import type { Box3, Material, Object3D, Points, PointsMaterial, Sprite } from 'three'
import { inverseOf } from '../affine.ts'
import { valuesOf } from '../attributes.ts'
import type { Attribute } from '../attributes.ts'
import { facingsOf, shapeOf } from '../drawn.ts'
import type { Part } from '../drawn.ts'
import { buffersOf } from '../geometry.ts'
import { instancesOf } from '../instances.ts'
import { materialsOf } from '../materials.ts'
import { paintOf } from './paint.ts'
import type { Atmosphere } from './paint.ts'
import { newVertex, slot } from './raster.ts'
import type { Paint, Raster, Vertex } from './raster.ts'
import type { Viewpoint } from './viewpoint.ts'

const WHITE = [1, 1, 1, 1]

/** Takes meshes, sprites, lines and points from the world to the raster. */
export class Painter {
  readonly #raster: Raster
  readonly #atmosphere: Atmosphere
  readonly #view: Viewpoint
  readonly #toView: number[]
  readonly #toClip: number[]
  /** Nothing for an orthographic view, which sees everything from the same direction. */
  readonly #eye: Vector3 | undefined
  readonly #paints = new Map<Material, Paint | undefined>()
  readonly #values = new Map<Attribute, ArrayLike<number>>()
  readonly #vertices = [newVertex(), newVertex(), newVertex(), newVertex()]
  readonly #corners = [new Vector3(), new Vector3(), new Vector3()]

  constructor(raster: Raster, view: Viewpoint, atmosphere: Atmosphere) {
    const toView = inverseOf(view.matrixWorld)
    if (!toView || !view.projectionMatrix.elements.every(Number.isFinite)) {
      throw new Error("cannot draw a picture: the camera's position, scale or projection is zero or not finite")
    }
    this.#raster = raster
    this.#view = view
    this.#atmosphere = atmosphere
    this.#toView = toView.elements
    this.#toClip = new Matrix4().multiplyMatrices(view.projectionMatrix, toView).elements
    this.#eye = view.projectionMatrix.elements[11] ? new Vector3().setFromMatrixPosition(view.matrixWorld) : undefined
  }

  depthOf({ x, y, z }: Vector3): number {
    const m = this.#toView
    return -(m[2] * x + m[6] * y + m[10] * z + m[14])
  }

  /** False when the whole box is beyond one side of the view. */
  maySee({ min, max }: Box3): boolean {
    let beyond = 63
    for (let i = 0; i < 8 && beyond; i++) {
      const corner = this.#corners[0].set(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z)
      const [x, y, w, depth] = this.#project(corner, this.#vertices[0])
      beyond &=
        +(x < -w) |
        (+(x > w) << 1) |
        (+(y < -w) << 2) |
        (+(y > w) << 3) |
        (+(depth < this.#view.near) << 4) |
        (+(depth > this.#view.far) << 5)
    }
    return beyond === 0
  }

  mesh(part: Part): void {
    const { points, corners, materials: chosen } = shapeOf(part)
    const materials = materialsOf(part.object)
    const facings = facingsOf(part)
    const tint = (part.instance !== undefined && instancesOf(part.object)?.colourOf(part.instance)) || WHITE
    const dress = this.#dresser(part.object, tint)
    const { normal, back } = this.#atmosphere
    const [a, b, c] = this.#corners
    const vertices = this.#vertices

    for (let at = 0; at < corners.length; at += 3) {
      const index = chosen?.[at / 3] ?? 0
      const material = materials[index]!
      const paint = this.#paintOf(material)
      if (!paint) continue
      for (let i = 0; i < 3; i++) this.#corners[i].fromArray(points, corners[at + i] * 3).applyMatrix4(part.matrix)
      normalOf(a, b, c, normal)
      const seen = this.#eye ? normal.dot(this.#eye) - normal.dot(a) : normal.dot(back)
      if (seen * facings[index] < 0 && !(this.#view.isMap && this.#straddlesNearPlane(a, b, c))) continue
      if (seen < 0) normal.negate()
      for (let i = 0; i < 3; i++) dress(this.#project(this.#corners[i], vertices[i]), corners[at + i], material)
      if ('wireframe' in material && material.wireframe) {
        for (let i = 0; i < 3; i++) this.#raster.line(vertices[i], vertices[(i + 1) % 3], 1, paint)
      } else this.#raster.triangle(vertices[0], vertices[1], vertices[2], paint)
    }
  }

  sprite({ material, center }: Sprite, world: Matrix4): void {
    const paint = this.#paintOf(material)
    if (!paint) return
    const position = new Vector3().setFromMatrixPosition(world)
    const size = new Vector3().setFromMatrixScale(world)
    if (!material.sizeAttenuation && this.#eye) size.multiplyScalar(this.depthOf(position))
    const { back } = this.#atmosphere
    const [right, up] = [0, 1].map((axis) =>
      new Vector3()
        .setFromMatrixColumn(this.#view.matrixWorld, axis)
        .normalize()
        .applyAxisAngle(back, material.rotation),
    )
    const [a, b, c, d] = this.#vertices.map((vertex, i) => {
      const [u, v] = [i & 1, i >> 1]
      const corner = position
        .clone()
        .addScaledVector(right, (u - center.x) * size.x)
        .addScaledVector(up, (v - center.y) * size.y)
      this.#project(corner, vertex).set([...WHITE, u, v], slot.colour)
      return vertex
    })
    this.#atmosphere.normal.copy(back)
    this.#raster.triangle(a, b, d, paint)
    this.#raster.triangle(a, d, c, paint)
  }

  linesOrPoints(object: Points, world: Matrix4): void {
    const material = materialsOf(object)[0] as PointsMaterial
    const paint = this.#paintOf(material)
    const { attributes, index, drawRange } = buffersOf(object)
    if (!paint || !attributes.position) return
    const points = valuesOf(attributes.position, 3)
    const dress = this.#dresser(object, WHITE)
    const vertexAt = (i: number, into: Vertex) => {
      const vertex = index?.array?.[i] ?? i
      dress(this.#project(this.#corners[0].fromArray(points, vertex * 3).applyMatrix4(world), into), vertex, material)
      return into
    }
    const [first, second] = this.#vertices
    const end = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count)
    this.#atmosphere.normal.copy(this.#atmosphere.back)
    for (let i = drawRange.start; i < end; i += 'isLineSegments' in object ? 2 : 1) {
      const from = vertexAt(i, first)
      if (object.isPoints) {
        const scale = material.sizeAttenuation && this.#eye ? this.#raster.height / 2 / from[slot.depth] : 1
        // The middle of a point's texture stands for all of it.
        from.fill(0.5, slot.uv)
        this.#raster.line(from, from, Math.max(1, Math.min((material.size ?? 1) * scale, 8)), paint)
      } else if (i + 1 < end) this.#raster.line(from, vertexAt(i + 1, second), 1, paint)
      else if ('isLineLoop' in object) this.#raster.line(from, vertexAt(drawRange.start, second), 1, paint)
    }
  }

  #straddlesNearPlane(...corners: Vector3[]): boolean {
    return corners.some((corner) => this.depthOf(corner) < this.#view.near)
  }

  #project(point: Vector3, vertex: Vertex): Vertex {
    const { x, y, z } = point
    const m = this.#toClip
    vertex[slot.x] = m[0] * x + m[4] * y + m[8] * z + m[12]
    vertex[slot.y] = m[1] * x + m[5] * y + m[9] * z + m[13]
    vertex[slot.w] = m[3] * x + m[7] * y + m[11] * z + m[15]
    vertex[slot.depth] = this.depthOf(point)
    vertex[slot.world] = x
    vertex[slot.world + 1] = y
    vertex[slot.world + 2] = z
    return vertex
  }

  /** Gives a vertex its colour and its place in the texture. */
  #dresser(object: Object3D, tint: number[]): (vertex: Vertex, index: number, material: Material) => void {
    const { color, uv } = buffersOf(object).attributes
    const colours = color && this.#valuesOf(color)
    const uvs = uv && this.#valuesOf(uv)
    return (vertex, index, { vertexColors }) => {
      for (let i = 0; i < 4; i++) {
        const own = vertexColors && colours && i < color.itemSize ? colours[index * color.itemSize + i] : 1
        vertex[slot.colour + i] = own * (tint[i] ?? 1)
      }
      for (let i = 0; i < 2; i++) vertex[slot.uv + i] = uvs?.[index * uv!.itemSize + i] ?? 0
    }
  }

  #valuesOf(attribute: Attribute): ArrayLike<number> {
    if (!this.#values.has(attribute)) this.#values.set(attribute, valuesOf(attribute))
    return this.#values.get(attribute)!
  }

  #paintOf(material: Material): Paint | undefined {
    if (!this.#paints.has(material)) this.#paints.set(material, paintOf(material, this.#atmosphere))
    return this.#paints.get(material)
  }
}
