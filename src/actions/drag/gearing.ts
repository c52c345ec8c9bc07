import { Vector2 } from 'three'

/** A move of the hand that is much shorter than this many pixels says little, since the piece may snap to a grid. */
const TELLING = 30
/** Keeps the answer finite along a way that the piece cannot go. */
const DAMPING = 0.002

/** How a piece moves on the screen for a move of the hand. Most go pixel for pixel, and some faster, slower or askew. */
export class Gearing {
  /** For a pixel across, and for a pixel down. */
  readonly #across = new Vector2(1, 0)
  readonly #down = new Vector2(0, 1)

  /** https://en.wikipedia.org/wiki/Broyden%27s_method */
  learn(hand: Vector2, piece: Vector2): void {
    const surprise = piece.clone().addScaledVector(this.#across, -hand.x).addScaledVector(this.#down, -hand.y)
    surprise.divideScalar(hand.lengthSq() + TELLING ** 2)
    this.#across.addScaledVector(surprise, hand.x)
    this.#down.addScaledVector(surprise, hand.y)
  }

  /** The move of the hand that comes nearest to moving the piece so far, by least squares. */
  handFor(piece: Vector2): Vector2 {
    const [across, down] = [this.#across, this.#down]
    const [a, b, c] = [across.lengthSq() + DAMPING, across.dot(down), down.lengthSq() + DAMPING]
    const [u, v] = [across.dot(piece) + DAMPING * piece.x, down.dot(piece) + DAMPING * piece.y]
    return new Vector2(c * u - b * v, a * v - b * u).divideScalar(a * c - b * b)
  }
}
