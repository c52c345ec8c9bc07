export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number]

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0]

export const multiply = (m: Matrix, [a, b, c, d, e, f]: Matrix): Matrix => [
  m[0] * a + m[2] * b,
  m[1] * a + m[3] * b,
  m[0] * c + m[2] * d,
  m[1] * c + m[3] * d,
  m[0] * e + m[2] * f + m[4],
  m[1] * e + m[3] * f + m[5],
]

export function matrixOf({ a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 }: DOMMatrix2DInit = {}): Matrix {
  return [a, b, c, d, e, f]
}

export const initOf = ([a, b, c, d, e, f]: Matrix) => ({ a, b, c, d, e, f })

/** Left, top, right and bottom. */
export type Edges = readonly [number, number, number, number]

/** Where a rectangle lands. Undefined when the matrix turns it. */
export function edgesOf([a, b, c, d, e, f]: Matrix, [x, y, width, height]: number[]): Edges | undefined {
  if (b !== 0 || c !== 0) return undefined
  const [x0, x1, y0, y1] = [a * x + e, a * (x + width) + e, d * y + f, d * (y + height) + f]
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)]
}
