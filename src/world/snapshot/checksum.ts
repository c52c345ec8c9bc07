const float = new Float64Array(1)
const halves = new Int32Array(float.buffer)

/** Folds a whole number into a 32-bit checksum. It tells accidents apart, and is never stored. */
export function foldInteger(checksum: number, value: number): number {
  const product = Math.imul(checksum ^ value, 0x9e3779b1)
  return product ^ (product >>> 15)
}

export function foldNumber(checksum: number, value: number): number {
  float[0] = value
  return foldInteger(foldInteger(checksum, halves[0]), halves[1])
}

export function foldText(checksum: number, text: string): number {
  for (let at = 0; at < text.length; at++) checksum = foldInteger(checksum, text.charCodeAt(at))
  return foldInteger(checksum, text.length)
}

export function foldBits(checksum: number, numbers: Float32Array | Float64Array): number {
  const words = new Int32Array(numbers.buffer)
  for (let at = 0; at < words.length; at++) checksum = foldInteger(checksum, words[at])
  return checksum
}
