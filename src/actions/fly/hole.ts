import { Box3, Matrix4, Vector3 } from 'three'
import { isSeeThrough } from '../../drivers/aim/sight.ts'
import { inverseOf } from '../../world/affine.ts'
import { boundsOfPart } from '../../world/bounds.ts'
import type { Part } from '../../world/drawn.ts'
import { Surface } from './surface.ts'

/** The way through a ring, a gate or a tube. */
export interface Hole {
  middle: Vector3
  /** Of unit length. It may be flown either way. */
  axis: Vector3
  radius: number
  /** From the middle to either mouth. */
  depth: number
  /** False for a flat thing with no opening, such as a disc of light. */
  isOpen: boolean
}

const SECTORS = 24
/** The share of the way round that a hole's rim takes up at least. Two posts do. */
const LEAST_RIM = 0.25
const MOST_TRIANGLES = 1500
const MOST_PARTS = 8
/** Thinner than this share of its width, a thing is flat. */
const FLAT = 0.3

/** Finds the line through some parts that has the most room, and the most rim round it. */
export function findHole(parts: Part[]): Hole | undefined {
  const solid = parts.filter((part) => !isSeeThrough(part.object))
  const rim = solid.length > 0 ? solid : parts
  if (rim.length === 0) return undefined
  const { corners } = new Surface(rim)
  const frame = new Matrix4().extractRotation(rim[0].matrix)
  const axes = [0, 1, 2].map((i) => new Vector3().setFromMatrixColumn(frame, i).normalize())
  // A ring on a pole has its middle in one of its parts, and not in the middle of them all.
  const middles = [middleOf(rim, frame), ...rim.slice(0, MOST_PARTS).map((part) => middleOf([part], frame))]
  const directions = [...axes, new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1), normalOf(corners)]
  const views = middles.flatMap((middle) => directions.map((axis) => viewAlong(corners, middle, axis)))

  const scoreOf = ({ radius, rimShare }: View) => (rimShare >= LEAST_RIM ? radius * rimShare ** 2 : 0)
  const open = views.reduce((best, view) => (scoreOf(view) > 1.02 * scoreOf(best) ? view : best))
  if (scoreOf(open) > 0 && open.radius > 0.1 * open.width) return { ...open, isOpen: true }
  const flat = views.slice(0, directions.length).reduce((best, view) => (view.depth < best.depth ? view : best))
  return flat.depth < FLAT * flat.width ? { ...flat, radius: 0.6 * flat.width, isOpen: false } : undefined
}

/** Of the box round the parts that is turned as the frame is. */
function middleOf(parts: Part[], frame: Matrix4): Vector3 {
  const toFrame = inverseOf(frame)
  const box = new Box3()
  for (const part of parts)
    box.union(boundsOfPart(toFrame ? { ...part, matrix: part.matrix.clone().premultiply(toFrame) } : part))
  const middle = box.getCenter(new Vector3())
  return toFrame ? middle.applyMatrix4(frame) : middle
}

/** The way in which the corners spread least, for a ring whose tilt is part of its geometry. */
function normalOf(corners: number[]): Vector3 {
  const points = Array.from({ length: corners.length / 3 }, (_, i) => new Vector3().fromArray(corners, 3 * i))
  const mean = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length)
  const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()]
  for (const point of points) {
    point.sub(mean)
    x.addScaledVector(point, point.x)
    y.addScaledVector(point, point.y)
    z.addScaledVector(point, point.z)
  }
  // Each row of a flat thing's covariance lies in its plane.
  const crosses = [x.clone().cross(y), y.clone().cross(z), z.clone().cross(x), new Vector3(0, 0, 1e-12)]
  return crosses.reduce((a, b) => (b.lengthSq() > a.lengthSq() ? b : a)).normalize()
}

interface View extends Omit<Hole, 'isOpen'> {
  /** From the line to the furthest corner. */
  width: number
  rimShare: number
}

/** The triangles as seen along a line. */
function viewAlong(corners: number[], middle: Vector3, axis: Vector3): View {
  const across = new Vector3(axis.y, axis.z, -axis.x).cross(axis)
  if (across.lengthSq() < 1e-6) across.set(1, 0, 0).cross(axis)
  const up = across.normalize().clone().cross(axis)
  const view = { middle, axis, radius: Infinity, depth: 0, width: 0 }
  const sectors = new Set<number>()
  const point = new Vector3()
  const flatten = (at: number): [number, number] => {
    point.fromArray(corners, at).sub(middle)
    view.depth = Math.max(view.depth, Math.abs(point.dot(axis)))
    return [point.dot(across), point.dot(up)]
  }

  const stride = 9 * Math.ceil(corners.length / 9 / MOST_TRIANGLES)
  for (let at = 0; at < corners.length; at += stride) {
    const flat = [flatten(at), flatten(at + 3), flatten(at + 6)]
    let swept = 0
    for (const [i, [x, y]] of flat.entries()) {
      const [dx, dy] = [flat[(i + 1) % 3][0] - x, flat[(i + 1) % 3][1] - y]
      const share = Math.min(1, Math.max(0, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)))
      view.radius = Math.min(view.radius, Math.hypot(x + share * dx, y + share * dy))
      view.width = Math.max(view.width, Math.hypot(x, y))
      const from = Math.atan2(y, x) / (2 * Math.PI)
      const turn = Math.atan2(x * dy - y * dx, x * (x + dx) + y * (y + dy)) / (2 * Math.PI)
      const [first, last] = [Math.min(from, from + turn), Math.max(from, from + turn)]
      for (let sector = Math.round(first * SECTORS); sector <= Math.round(last * SECTORS); sector++)
        sectors.add((sector + SECTORS) % SECTORS)
      swept += turn
    }
    // Edges that go once round the line belong to a triangle that covers it.
    if (Math.abs(swept) > 0.5) view.radius = 0
  }
  return { ...view, rimShare: sectors.size / SECTORS }
}
