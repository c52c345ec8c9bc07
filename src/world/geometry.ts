import type { Color, Mesh, Object3D, Vector2, Vector3 } from 'three'
import type { Attribute } from './attributes.ts'

/** The parts of a `BufferGeometry` that decide what is drawn. */
export interface Buffers {
  attributes: Record<string, Attribute | undefined>
  index: Attribute | null
  groups: { start: number; count: number; materialIndex?: number }[]
  drawRange: { start: number; count: number }
  morphAttributes: Record<string, Attribute[] | undefined>
  morphTargetsRelative?: boolean
}

/** The `Geometry` class that three had until r125. */
interface FaceGeometry {
  isGeometry: true
  vertices: Vector3[]
  faces: { a: number; b: number; c: number; materialIndex: number; color: Color; vertexColors: Color[] }[]
  faceVertexUvs: Vector2[][][]
  morphTargets: { vertices: Vector3[] }[]
}

const converted = new WeakMap<FaceGeometry, { checksum: number; buffers: Buffers }>()

export function buffersOf(object: Object3D): Buffers {
  const geometry = (object as Mesh).geometry as unknown as Buffers | FaceGeometry
  if (!('isGeometry' in geometry)) return geometry
  const checksum = checksumOf(geometry)
  let known = converted.get(geometry)
  if (known?.checksum !== checksum) converted.set(geometry, (known = { checksum, buffers: convert(geometry) }))
  return known.buffers
}

/** Such a geometry has no version, only flags that the renderer clears. */
function checksumOf({ vertices, faces }: FaceGeometry): number {
  let sum = 0
  const add = (value: number) => (sum = (Math.imul(sum, 31) + ((value * 1048576) | 0) + (value | 0)) | 0)
  for (const { x, y, z } of vertices) {
    add(x)
    add(y)
    add(z)
  }
  for (const { a, b, c, materialIndex, color, vertexColors } of faces) {
    add(a + b * 3 + c * 7 + materialIndex * 11)
    for (const each of vertexColors.length > 0 ? vertexColors : [color]) add(each.r + each.g * 3 + each.b * 7)
  }
  return sum
}

function convert({ vertices, faces, faceVertexUvs, morphTargets }: FaceGeometry): Buffers {
  const attribute = (values: number[], itemSize: number): Attribute => ({
    array: new Float32Array(values),
    count: values.length / itemSize,
    itemSize,
  })
  // Lines and points use the vertices alone.
  const order = faces.length > 0 ? faces.flatMap(({ a, b, c }) => [a, b, c]) : vertices.map((_, i) => i)
  const positions = (points: Vector3[]) =>
    attribute(
      order.flatMap((i) => [points[i].x, points[i].y, points[i].z]),
      3,
    )
  const colours = faces.flatMap(({ color, vertexColors }) =>
    vertexColors.length === 3 ? vertexColors : [color, color, color],
  )

  const groups: Buffers['groups'] = []
  faces.forEach(({ materialIndex }, face) => {
    const last = groups.at(-1)
    if (last && last.materialIndex === materialIndex) last.count += 3
    else groups.push({ start: face * 3, count: 3, materialIndex })
  })

  return {
    attributes: {
      position: positions(vertices),
      color: attribute(
        colours.flatMap(({ r, g, b }) => [r, g, b]),
        3,
      ),
      uv: attribute(
        (faceVertexUvs[0] ?? []).flat().flatMap(({ x, y }) => [x, y]),
        2,
      ),
    },
    index: null,
    groups,
    drawRange: { start: 0, count: Infinity },
    morphAttributes: { position: morphTargets.map((target) => positions(target.vertices)) },
  }
}
