import { Box3, Vector3 } from 'three'
import { boundsOfPart } from '../world/bounds.ts'
import { forEachTriangle } from '../world/drawn.ts'
import type { Part } from '../world/drawn.ts'
import type { SceneIndex } from '../world/rays.ts'

const UP = new Vector3(0, 1, 0)
const DOWN = new Vector3(0, -1, 0)

/** Probes are drawn in by this share, so that a piece is not held up by what it merely stands beside. */
const INSET = 0.001

export interface Piece {
  parts: Part[]
  owns: (part: Part) => boolean
}

/**
 * How far a piece could be lowered before its underside met a drawn surface: 0 if its foot stands on one, negative if
 * one cuts through it, and null if there is none below.
 */
export function clearanceOf({ parts, owns }: Piece, index: SceneIndex, tolerance: number): number | null {
  const box = new Box3()
  for (const part of parts) forEachTriangle(part, (a, b, c) => box.expandByPoint(a).expandByPoint(b).expandByPoint(c))
  const centre = box.getCenter(new Vector3())
  const ownSurface = (from: Vector3, y: number, direction: Vector3) =>
    index.cast(from.clone().setY(y), direction, { bothSides: true, skip: (part) => !owns(part) })?.point

  /** Points of the underside: some of the given vertices, and wherever a grid over the footprint meets it. */
  function* probes(corners: Vector3[], lines: number): Generator<Vector3> {
    const stride = Math.ceil(corners.length / (4 * lines * lines))
    for (let i = 0; i < corners.length; i += stride) yield corners[i].clone().lerp(centre, INSET).setY(corners[i].y)
    for (let i = 0; i < lines * lines; i++) {
      const share = new Vector3((i % lines) + 0.5, 0, Math.floor(i / lines) + 0.5).divideScalar(lines)
      const underside = ownSurface(box.getSize(new Vector3()).multiply(share).add(box.min), box.min.y - 1, UP)
      if (underside) yield underside
    }
  }

  const isFoot = (point: Vector3) => point.y <= box.min.y + tolerance
  const foot = verticesOf(parts, isFoot)
  for (const probe of probes(foot, 5)) {
    if (
      isFoot(probe) &&
      index.cast(probe.clone().addScaledVector(UP, tolerance), DOWN, { far: 2 * tolerance, skip: owns })
    )
      return 0
  }

  // Books on a shelf are inside its outline, yet it has not sunk into them.
  const isCarried = (part: Part) => {
    const bounds = boundsOfPart(part)
    return !isFoot(bounds.min) && box.containsBox(bounds)
  }
  let least = Infinity
  for (const probe of [
    ...probes(foot, 5),
    ...probes(
      verticesOf(parts, () => true),
      15,
    ),
  ]) {
    const top = ownSurface(probe, box.max.y + 1, DOWN)?.y ?? box.max.y
    const from = probe.clone().setY(Math.max(top - tolerance, probe.y))
    const below = index.cast(from, DOWN, { skip: (part) => owns(part) || isCarried(part) })
    if (below) least = Math.min(least, probe.y - below.point.y)
  }
  if (least < Infinity) return least

  // Just under a floor, it is buried rather than over a void.
  const far = box.getSize(new Vector3()).length()
  const above = index.cast(centre, UP, { far, bothSides: true, skip: owns })
  return above?.culled ? box.min.y - above.point.y : null
}

function verticesOf(parts: Part[], keep: (vertex: Vector3) => boolean): Vector3[] {
  const vertices: Vector3[] = []
  for (const part of parts) {
    forEachTriangle(part, (a, b, c) => {
      for (const vertex of [a, b, c]) if (keep(vertex)) vertices.push(vertex.clone())
    })
  }
  return vertices
}
