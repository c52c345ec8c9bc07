import type { Box3, Object3D } from 'three'
import { drawsTriangles, forEachVisible, type Skip } from '../../world/drawn.ts'
import { asRendered } from '../../world/reading.ts'
import { Piece, toBox } from './piece.ts'

/** These are in heights of the body. Less than the first between two looks is the jitter of a thing at rest. */
const JITTER = 0.001
/** A move that is worth a new tile. */
const SHIFT = 0.02
/** What is this wide both ways may be the ground, so it counts even while it moves. */
const WIDE = 2
/** More changed instances than this are reported as one box. */
const MOST_BOXES = 64

/**
 * What stands still in a scene, and what has changed since the last time. Things in motion are left out of routes: they
 * will be elsewhere by the time that the body gets there.
 */
export class Scenery {
  /** What routes are made from. */
  readonly standing = new Map<Object3D, Piece>()
  /** Everything, as last seen. */
  seen = new Map<Object3D, Piece>()
  /** What had changed by then, as it was and as it had been. */
  stirred: [Piece, Piece][] = []

  /** Notes where everything is, so that the next `take` can tell what is in motion. */
  glance(scene: Object3D, skip: Skip): void {
    const seen = new Map<Object3D, Piece>()
    this.stirred = []
    const note = (object: Object3D) => {
      if (!drawsTriangles(object, asRendered)) return
      const known = this.seen.get(object)
      const piece = known?.isCurrent() ? known : new Piece(object, known)
      seen.set(object, piece)
      if (known && piece !== known) this.stirred.push([piece, known])
    }
    forEachVisible(scene, note, skip)
    this.seen = seen
  }

  /** Returns the places that have changed. `counts` picks what to keep even if it moves. */
  take(scene: Object3D, skip: Skip, height: number, counts: (object: Object3D) => boolean): Box3[] {
    const before = this.seen
    this.glance(scene, skip)
    const changes: Box3[] = []
    for (const [object, old] of this.standing) {
      if (this.seen.has(object)) continue
      this.standing.delete(object)
      changes.push(toBox(old.extent))
    }
    for (const [object, piece] of this.seen) {
      const old = this.standing.get(object)
      if (old === piece) continue
      const earlier = before.get(object)
      const still = !earlier || earlier === piece || counts(object) ? piece : stillPart(piece, earlier, old, height)
      if (still === old) continue
      const changed = changesBetween(old, still, SHIFT * height)
      if (changed.length === 0 && old) continue
      changes.push(...changed)
      if (still) this.standing.set(object, still)
      else this.standing.delete(object)
    }
    return changes
  }
}

function stillPart(piece: Piece, earlier: Piece, old: Piece | undefined, height: number): Piece | undefined {
  const { boxes } = piece
  const isWide = (at: number) => Math.min(boxes[at + 3] - boxes[at], boxes[at + 5] - boxes[at + 2]) > WIDE * height
  const moves = (i: number) => piece.differs(earlier, i, JITTER * height)
  if (boxes.length === 6) {
    if (!moves(0) && piece.shape === earlier.shape) return piece
    return isWide(0) ? (old ?? piece) : undefined
  }
  let kept: Float32Array | undefined
  for (let i = 0; i < boxes.length / 6; i++) {
    if (moves(i) && !isWide(i * 6)) (kept ??= boxes.slice()).fill(NaN, i * 6, i * 6 + 6)
  }
  return kept ? new Piece(piece.object, piece, kept) : piece
}

/** `byBoxes` takes no notice of new geometry that fills the same room, such as the waves on a lake. */
export function changesBetween(
  old: Piece | undefined,
  piece: Piece | undefined,
  tolerance: number,
  byBoxes = false,
): Box3[] {
  const both = [old, piece].filter((each) => each !== undefined)
  const whole = () => both.map((each) => toBox(each.extent))
  if (!old || !piece || (old.shape !== piece.shape && !byBoxes)) return whole()
  const changes: Box3[] = []
  for (let i = 0; i < Math.max(old.boxes.length, piece.boxes.length) / 6; i++) {
    if (!piece.differs(old, i, tolerance)) continue
    if (changes.push(toBox(old.boxes, i * 6), toBox(piece.boxes, i * 6)) > MOST_BOXES) return whole()
  }
  return changes
}
