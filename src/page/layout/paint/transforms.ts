import { numberOf, parseLength, resolve } from '../css/lengths.ts'
import { asCall, split } from '../css/syntax.ts'
import type { Style } from '../style/style.ts'

/** 4 by 4, in columns, as `matrix3d()` lists it. */
export type Matrix = readonly number[]

export interface Point {
  x: number
  y: number
}

interface Size {
  width: number
  height: number
}

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
const PLACES: Record<string, string> = { left: '0%', top: '0%', center: '50%', right: '100%', bottom: '100%' }

export function multiply(a: Matrix, b: Matrix): Matrix {
  if (a === IDENTITY || b === IDENTITY) return a === IDENTITY ? b : a
  return IDENTITY.map((_, at) => {
    const [row, column] = [at % 4, at - (at % 4)]
    return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3]
  })
}

export function translate(matrix: Matrix, x: number, y: number, z = 0): Matrix {
  if (x === 0 && y === 0 && z === 0) return matrix
  const moved = [...matrix]
  for (let row = 0; row < 4; row++) moved[row + 12] += matrix[row] * x + matrix[row + 4] * y + matrix[row + 8] * z
  return moved
}

const changed = (entries: Record<number, number>): Matrix => IDENTITY.map((value, at) => entries[at] ?? value)

/** Presses what is inside a box into its plane. */
export const flatten = (matrix: Matrix): Matrix =>
  matrix[8] === 0 && matrix[9] === 0 && matrix[11] === 0 ? matrix : matrix.with(8, 0).with(9, 0).with(11, 0)

/** Undefined for a point behind the eye. */
export function project(matrix: Matrix, x: number, y: number): Point | undefined {
  const w = matrix[3] * x + matrix[7] * y + matrix[15]
  if (!(w > 0)) return undefined
  return { x: (matrix[0] * x + matrix[4] * y + matrix[12]) / w, y: (matrix[1] * x + matrix[5] * y + matrix[13]) / w }
}

/** The point of the box's plane that is drawn at a place. Undefined if none is, as under `scale(0)`. */
export function unproject(m: Matrix, { x, y }: Point): Point | undefined {
  const [a, b, c] = [m[0] - x * m[3], m[4] - x * m[7], x * m[15] - m[12]]
  const [d, e, f] = [m[1] - y * m[3], m[5] - y * m[7], y * m[15] - m[13]]
  const determinant = a * e - b * d
  if (Math.abs(determinant) < 1e-12) return undefined
  const local = { x: (c * e - b * f) / determinant, y: (a * f - c * d) / determinant }
  return m[3] * local.x + m[7] * local.y + m[15] > 0 ? local : undefined
}

function rotation(axis: number[], degrees: number): Matrix {
  const [x, y, z] = axis.map((part) => part / (Math.hypot(...axis) || 1))
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)]
  const t = 1 - cos
  return [
    [t * x * x + cos, t * x * y + sin * z, t * x * z - sin * y, 0],
    [t * x * y - sin * z, t * y * y + cos, t * y * z + sin * x, 0],
    [t * x * z + sin * y, t * y * z - sin * x, t * z * z + cos, 0],
    [0, 0, 0, 1],
  ].flat()
}

function matrixOf(name: string, args: string[], style: Style, { width, height }: Size): Matrix {
  const [, kind, suffix] = /^(translate|scale|rotate|skew|.*)(x|y|z|3d|)$/.exec(name)!
  const axis = 'xyz'.indexOf(suffix || '-')
  const onAxis = (rest: string) => (axis < 0 ? args : [rest, rest, rest].with(axis, args[0]))
  const numbers = (texts = args) => texts.map((text) => numberOf(text) ?? 0)
  if (kind === 'translate') {
    const [x, y = 0, z = 0] = onAxis('0').map((text, at) => resolve(parseLength(text, style), at ? height : width) ?? 0)
    return translate(IDENTITY, x, y, z)
  }
  if (kind === 'scale') {
    const [x, y = x, z = 1] = numbers(onAxis('1'))
    return changed({ 0: x, 5: y, 10: z })
  }
  if (kind === 'rotate') {
    return rotation(
      args.length === 4 ? numbers().slice(0, 3) : [0, 0, 0].with(axis < 0 ? 2 : axis, 1),
      numbers().at(-1)!,
    )
  }
  if (kind === 'skew') {
    const [x, y = 0] = numbers(onAxis('0')).map((degrees) => Math.tan((degrees * Math.PI) / 180))
    return changed({ 1: y, 4: x })
  }
  if (kind === 'perspective') return changed({ 11: -1 / (resolve(parseLength(args[0], style), 0) || Infinity) })
  const values = numbers()
  if (values.length === 16) return values
  return values.length === 6
    ? changed(Object.fromEntries([0, 1, 4, 5, 12, 13].map((at, index) => [at, values[index]])))
    : IDENTITY
}

/** The `transform` property alone, about the box's corner. */
export function transformList(style: Style, size: Size): Matrix {
  let matrix = IDENTITY
  for (const word of split(style.get('transform').replace(/\)(?=[a-z])/gi, ') '))) {
    const [name, inside] = asCall(word) ?? []
    if (name && inside) matrix = multiply(matrix, matrixOf(name, split(inside, ','), style, size))
  }
  return matrix
}

/** A position such as `50% 0` or `bottom right`, from the box's corner. */
export function pointIn(position: string, style: Style, { width, height }: Size): Point {
  if (position === '50% 50%') return { x: width / 2, y: height / 2 }
  const [first = 'center', second = 'center'] = split(position)
  const pair = /top|bottom/.test(first) || /left|right/.test(second) ? [second, first] : [first, second]
  const [x, y] = pair.map((text, at) => resolve(parseLength(PLACES[text] ?? text, style), at ? height : width) ?? 0)
  return { x, y }
}

function about(matrix: Matrix, origin: string, style: Style, size: Size) {
  if (matrix === IDENTITY) return matrix
  const { x, y } = pointIn(origin, style, size)
  return translate(multiply(translate(IDENTITY, x, y), matrix), -x, -y)
}

/** `translate`, `rotate`, `scale` and `transform` together, about the transform origin. */
export function transformOf(style: Style, size: Size): Matrix {
  let matrix = IDENTITY
  for (const name of ['translate', 'rotate', 'scale']) {
    if (style.get(name) === 'none') continue
    const args = split(style.get(name))
    matrix = multiply(matrix, matrixOf(/^[xyz]$/.test(args[0]) ? name + args.shift() : name, args, style, size))
  }
  if (style.get('transform') !== 'none') matrix = multiply(matrix, transformList(style, size))
  return about(matrix, style.get('transform-origin'), style, size)
}

/** What its `perspective` does to its children. */
export function perspectiveOf(style: Style, size: Size): Matrix {
  const distance = style.pixels('perspective')
  return distance > 0 ? about(changed({ 11: -1 / distance }), style.get('perspective-origin'), style, size) : IDENTITY
}
