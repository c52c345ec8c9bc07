/** What every version's plain and interleaved attributes have in common. */
export interface Attribute {
  array?: ArrayLike<number> | null
  count: number
  itemSize: number
  normalized?: boolean
  version?: number
  offset?: number
  data?: { stride?: number; version?: number }
  isFloat16BufferAttribute?: boolean
}

const fullScale: Record<string, number> = {
  Int8Array: 127,
  Uint8Array: 255,
  Uint8ClampedArray: 255,
  Int16Array: 32767,
  Uint16Array: 65535,
  Int32Array: 2147483647,
  Uint32Array: 4294967295,
}

/**
 * The values that a shader would get, `size` to a vertex. It may be the game's own array, so never write to it.
 * `getX` will not do: old versions do not undo normalisation there.
 */
export function valuesOf(attribute: Attribute, size = attribute.itemSize): ArrayLike<number> {
  const { array, itemSize, offset = 0 } = attribute
  if (!array) return []
  const type = (array as Uint8Array)[Symbol.toStringTag] as string
  // Older versions keep a half float's bits in integers.
  const half = attribute.isFloat16BufferAttribute && type === 'Uint16Array'
  const count = Math.floor(attribute.count)
  const stride = attribute.data?.stride ?? itemSize
  const scale = attribute.normalized && !half ? fullScale[type] : undefined
  if (stride === size && itemSize === size && array.length === count * size && !scale && !half) return array

  const values = new Float64Array(count * size)
  for (let vertex = 0; vertex < count; vertex++) {
    for (let i = 0; i < Math.min(size, itemSize); i++) {
      const raw = array[vertex * stride + offset + i]
      values[vertex * size + i] = half ? fromHalfFloat(raw) : scale ? Math.max(raw / scale, -1) : raw
    }
  }
  return values
}

export function versionOf(attribute: Attribute | null | undefined): number | undefined {
  return attribute?.data?.version ?? attribute?.version
}

function fromHalfFloat(bits: number): number {
  const exponent = (bits >> 10) & 31
  const fraction = bits & 1023
  const size =
    exponent === 31 ? (fraction ? NaN : Infinity) : exponent ? (1024 + fraction) * (1 << exponent) : fraction * 2
  return (bits & 0x8000 ? -size : size) / 0x2000000
}
