import { BoxGeometry, BufferGeometry, Float32BufferAttribute } from 'three'

/** Collects coloured faces into one geometry. */
export class Faces {
  #positions = []
  #colours = []

  /** A convex face, drawn from the side on which its [x, y, z] points run anticlockwise. */
  add(points, colour) {
    for (let i = 2; i < points.length; i++) {
      for (const point of [points[0], points[i - 1], points[i]]) {
        this.#positions.push(...point)
        this.#colours.push(colour.r, colour.g, colour.b)
      }
    }
  }

  addBox(size, middle, colour, roll = 0) {
    const { position } = new BoxGeometry(...size)
      .rotateZ(roll)
      .translate(...middle)
      .toNonIndexed().attributes
    this.#positions.push(...position.array)
    for (let i = 0; i < position.count; i++) this.#colours.push(colour.r, colour.g, colour.b)
  }

  toGeometry() {
    const geometry = new BufferGeometry()
    geometry.setAttribute('position', new Float32BufferAttribute(this.#positions, 3))
    geometry.setAttribute('color', new Float32BufferAttribute(this.#colours, 3))
    geometry.computeVertexNormals()
    return geometry
  }
}
