import type { PageWindow } from '../realm/realm.ts'
import { IDENTITY, matrixOf, multiply, type Matrix } from './matrix.ts'
import { serialise } from './paints.ts'
import { MATRIX, PathBuilder, STEP, type Outline } from './path.ts'
import { accepted, FIRST_STATE, SETTINGS, type Setting, type State } from './state.ts'

export const STATE = Symbol('state')
export const WINDOW = Symbol('window')
export const FORGET = Symbol('forget')

/** A game that saves and never restores would otherwise grow for ever. Chromium has a limit too. */
const MOST_SAVED = 16_384

/** The path that the arguments of `fill`, `stroke` or `clip` name, and the arguments after it. */
export function outlineIn(context: PathBuilder, args: any[]): [Outline, ...any[]] {
  const isObject = args[0] instanceof PathBuilder
  return [{ last: (isObject ? args[0] : context)[STEP], isObject }, ...args.slice(Number(isObject))]
}

/** The half of a 2D context that draws nothing: its properties, transform, clip and their stack. */
export class ContextState extends PathBuilder {
  /** Replaced and never changed, since recorded strokes keep it. */
  [STATE] = FIRST_STATE
  readonly [WINDOW]: PageWindow
  #saved: State[] = []

  constructor(window: PageWindow) {
    super()
    this[WINDOW] = window
  }

  static {
    for (const name of Object.keys(SETTINGS) as Setting[]) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: ContextState) {
          return /Style|Color/.test(name) ? serialise(this[STATE][name]) : this[STATE][name]
        },
        set(this: ContextState, given: unknown) {
          const value = given === this[STATE][name] ? undefined : accepted(name, given)
          if (value === undefined) return
          const state: Record<Setting, unknown> = (this[STATE] = { ...this[STATE] })
          state[name] = value
        },
      })
    }
  }

  override get [MATRIX](): Matrix {
    return this[STATE].matrix
  }

  [FORGET](): void {
    this[STATE] = FIRST_STATE
    this[STEP] = undefined
    this.#saved = []
  }

  save(): void {
    if (this.#saved.length < MOST_SAVED) this.#saved.push(this[STATE])
  }
  restore(): void {
    this[STATE] = this.#saved.pop() ?? this[STATE]
  }
  beginPath(): void {
    this[STEP] = undefined
  }
  clip(...args: unknown[]): void {
    const [outline, rule = 'nonzero'] = outlineIn(this, args)
    const { clips, matrix } = this[STATE]
    this[STATE] = { ...this[STATE], clips: [...clips, { outline, matrix, rule }] }
  }
  setLineDash(dashes: Iterable<number>): void {
    this[STATE] = { ...this[STATE], dashes: [...dashes] }
  }
  getLineDash(): number[] {
    const { dashes } = this[STATE]
    return dashes.length % 2 === 0 ? [...dashes] : [...dashes, ...dashes]
  }

  getTransform(): DOMMatrix {
    return new this[WINDOW].DOMMatrix([...this[MATRIX]])
  }
  setTransform(...args: any[]): void {
    this.#place(args.length > 1 ? multiply(IDENTITY, args as never) : matrixOf(args[0]))
  }
  resetTransform(): void {
    this.#place(IDENTITY)
  }
  transform(...by: Matrix): void {
    this.#place(multiply(this[MATRIX], by))
  }
  translate(x: number, y: number): void {
    this.transform(1, 0, 0, 1, x, y)
  }
  scale(x: number, y: number): void {
    this.transform(x, 0, 0, y, 0, 0)
  }
  rotate(angle: number): void {
    this.transform(Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0)
  }

  #place(matrix: Matrix) {
    if (matrix.every(Number.isFinite)) this[STATE] = { ...this[STATE], matrix }
  }
}
