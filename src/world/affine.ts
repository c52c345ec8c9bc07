import { Matrix4 } from 'three'

/** Whether the matrix at `at` leaves anything to draw. Games park unused instances at scale zero, or at NaN. */
export function hasExtent(elements: ArrayLike<number>, at = 0): boolean {
  let size = 0
  for (let i = 0; i < 11; i++) size += Math.abs(elements[at + i])
  return size > 0 && Number.isFinite(size + elements[at + 12] + elements[at + 13] + elements[at + 14])
}

/**
 * The inverse of an affine matrix, or nothing if it has none. Our own, because three renamed its method in r123
 * and the installed version is the user's.
 */
export function inverseOf(matrix: Matrix4): Matrix4 | undefined {
  const [a, d, g, , b, e, h, , c, f, i, , x, y, z] = matrix.elements
  const determinant = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
  const volume = Math.sqrt((a * a + d * d + g * g) * (b * b + e * e + h * h) * (c * c + f * f + i * i))
  if (!(Math.abs(determinant) > volume * 1e-9 && Number.isFinite(x + y + z))) return undefined
  const inverse = new Matrix4()
  const out = inverse.elements
  out[0] = (e * i - f * h) / determinant
  out[1] = (f * g - d * i) / determinant
  out[2] = (d * h - e * g) / determinant
  out[4] = (c * h - b * i) / determinant
  out[5] = (a * i - c * g) / determinant
  out[6] = (b * g - a * h) / determinant
  out[8] = (b * f - c * e) / determinant
  out[9] = (c * d - a * f) / determinant
  out[10] = (a * e - b * d) / determinant
  for (let row = 0; row < 3; row++) out[12 + row] = -(out[row] * x + out[4 + row] * y + out[8 + row] * z)
  return inverse
}

/** Six numbers: the least x, y and z, then the greatest. */
export type Extent = ArrayLike<number>

/** Writes the box around `box`, moved by the matrix at `from`, into `out` at `to`. An empty box comes out as NaN. */
export function moveExtent(
  box: Extent,
  elements: ArrayLike<number>,
  from: number,
  out: Float32Array | Float64Array,
  to: number,
): void {
  for (let row = 0; row < 3; row++) {
    let middle = elements[from + 12 + row]
    let half = 0
    for (let axis = 0; axis < 3; axis++) {
      const factor = elements[from + axis * 4 + row]
      middle += (factor * (box[axis] + box[axis + 3])) / 2
      half += (Math.abs(factor) * (box[axis + 3] - box[axis])) / 2
    }
    out[to + row] = middle - half
    out[to + row + 3] = middle + half
  }
}

/** New points: x, y, z triples moved by the matrix. */
export function movePoints(points: ArrayLike<number>, { elements: m }: Matrix4): Float64Array {
  const moved = new Float64Array(points.length)
  for (let i = 0; i < points.length; i += 3) {
    for (let row = 0; row < 3; row++) {
      moved[i + row] = m[row] * points[i] + m[4 + row] * points[i + 1] + m[8 + row] * points[i + 2] + m[12 + row]
    }
  }
  return moved
}
