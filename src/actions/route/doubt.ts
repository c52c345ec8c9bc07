import { Vector3, type Material } from 'three'
import { facingOf, materialsOf } from '../../world/materials.ts'
import type { Build } from './grid.ts'
import { toBox, type Piece } from './piece.ts'

/** How much a route risks: it heeds all that is drawn, or passes through flimsy things, or tries doors and squeezes. */
export const CAREFUL = 0
export const HOPEFUL = 1
export const BOLD = 2
export type Boldness = typeof CAREFUL | typeof HOPEFUL | typeof BOLD

/** Sizes in heights of the body. */
const TRINKET = 0.35
const SLENDER = 0.55
const UNDERGROWTH = 0.8
const DOOR = { width: 1.8, height: 2.5, thickness: 0.25 }
const SKY = 20

const isWispy = (material: Material & { map?: unknown; wireframe?: boolean }) =>
  material.alphaTest > 0 || material.wireframe || !material.depthWrite || (material.transparent && material.map)

/** The least boldness at which a piece is taken not to collide. Only its looks can say; a bump settles it. */
export function doubtOf(piece: Piece, { height, step }: Build): number {
  const materials = materialsOf(piece.object).filter((material) => material !== undefined)
  const at = Math.max(0, 6 * Math.floor(piece.boxes.findIndex(Number.isFinite) / 6))
  const { x, y, z } = toBox(piece.boxes, at).getSize(new Vector3()).divideScalar(height)
  const width = Math.max(x, z)
  if (Math.min(x, y, z) > 2 * SKY && materials.every((material) => facingOf(material) < 0)) return CAREFUL
  if (y * height <= step && width > TRINKET) return Infinity
  if (Math.max(width, y) <= TRINKET || materials.every(isWispy)) return HOPEFUL
  const isSheet = materials.every((material) => facingOf(material) === 0)
  if (isSheet && (y <= UNDERGROWTH || (width <= SLENDER && piece.boxes.length > 6))) return HOPEFUL
  if (width <= SLENDER || materials.every((material) => material.transparent)) return BOLD
  return width <= DOOR.width && y <= DOOR.height && thicknessOf(piece) <= DOOR.thickness * height ? BOLD : Infinity
}

function thicknessOf({ object, shape: { extent } }: Piece): number {
  const scale = new Vector3().setFromMatrixScale(object.matrixWorld)
  const { x, y, z } = toBox(extent).getSize(new Vector3()).multiply(scale)
  return Math.min(x, y, z)
}
