import { IDENTITY, initOf, matrixOf, type Matrix } from './matrix.ts'
import { skia, type Pen } from './skia.ts'

/** The last step of a path. Steps never change, so a stroke can keep its path without copying it. */
export interface Step {
  before: Step | undefined
  name: string
  args: unknown[]
  matrix: Matrix
}

export const STEP = Symbol('step')
export const MATRIX = Symbol('matrix')

const RADII: Record<string, number[]> = { arc: [2], arcTo: [4], ellipse: [2, 3] }
const NAMES = 'moveTo lineTo closePath rect roundRect arc arcTo ellipse quadraticCurveTo bezierCurveTo'.split(' ')

/** What a context and a `Path2D` both build paths with. */
export class PathBuilder {
  [STEP]: Step | undefined

  get [MATRIX](): Matrix {
    return IDENTITY
  }

  static {
    for (const name of NAMES) {
      Reflect.set(this.prototype, name, function (this: PathBuilder, ...args: number[]) {
        if (RADII[name]?.some((index) => args[index] < 0) && args.every((arg) => Number.isFinite(Number(arg)))) {
          throw new DOMException(`${name}: the radius is negative.`, 'IndexSizeError')
        }
        this[STEP] = { before: this[STEP], name, args, matrix: this[MATRIX] }
      })
    }
  }
}

export class Path2D extends PathBuilder {
  constructor(from?: Path2D | string) {
    super()
    this[STEP] =
      typeof from === 'string' ? { before: undefined, name: 'svg', args: [from], matrix: IDENTITY } : from?.[STEP]
  }

  addPath(path: Path2D, transform?: DOMMatrix2DInit): void {
    this[STEP] = { before: this[STEP], name: 'addPath', args: [path[STEP]], matrix: matrixOf(transform) }
  }
}

function stepsOf(last: Step | undefined): Step[] {
  const steps = []
  for (let step = last; step; step = step.before) steps.push(step)
  return steps.reverse()
}

/** Whether it was a `Path2D`, which takes the transform of its painting, or the context's own path. */
export interface Outline {
  last: Step | undefined
  isObject: boolean
}

function call(target: object, { name, args }: Step) {
  const isBroken = args.some((arg) => typeof arg === 'number' && !Number.isFinite(arg))
  if (!isBroken) Reflect.get(target, name).apply(target, args)
}

export function skiaPathOf(last: Step | undefined) {
  const { Path2D: SkiaPath } = skia()
  const path = new SkiaPath()
  for (const step of stepsOf(last)) {
    if (step.name === 'svg') path.addPath(new SkiaPath(step.args[0] as string))
    else if (step.name === 'addPath') path.addPath(skiaPathOf(step.args[0] as Step), initOf(step.matrix))
    else call(path, step)
  }
  return path
}

/** Makes the outline the pen's path, and gives the arguments that `fill`, `stroke` or `clip` then need. */
export function trace(pen: Pen, { last, isObject }: Outline, matrix: Matrix): object[] {
  pen.beginPath()
  for (const step of isObject ? [] : stepsOf(last)) {
    pen.setTransform(...step.matrix)
    call(pen, step)
  }
  pen.setTransform(...matrix)
  return isObject ? [skiaPathOf(last)] : []
}
