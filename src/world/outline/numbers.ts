import { sha256 } from '../sha256.ts'

const STEPS = 100_000

/**
 * Any rounding has edges, where the last bit decides. At one half they would fall on numbers that levels are made of
 * (1/64, 0.123455), so they lie at 1/√5 of a step instead, where no round number, fraction or power of two does.
 */
const EDGE = 0.4472135955

/** From here on, steps of 0.00001 are too fine for a last-bit error to stay clear of their edges. */
const LARGE = 1e6

/** To five decimals, or to eight digits from a million up. Never -0. */
export function rounded(value: number): number {
  let size = Math.abs(value)
  if (size < LARGE) size = Math.floor(size * STEPS + EDGE) / STEPS
  else if (size < Infinity) size = Number((size * (1 - EDGE * 1e-8)).toPrecision(8))
  return value < 0 && size !== 0 ? -size : size
}

export function formatNumbers(values: ArrayLike<number>): string {
  return `(${Array.from(values, rounded).join(', ')})`
}

export function digestOfText(text: string): string {
  return sha256(text).slice(0, 16)
}

const IS_BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0

export function digestOfNumbers(values: ArrayLike<number>): string {
  const canonical = new Float64Array(values.length)
  // NaN has many bit patterns, so it is replaced by a number that rounding cannot give.
  for (let i = 0; i < values.length; i++) canonical[i] = Number.isNaN(values[i]) ? Number.MIN_VALUE : rounded(values[i])
  const bytes = new Uint8Array(canonical.buffer)
  if (IS_BIG_ENDIAN) for (let at = 0; at < bytes.length; at += 8) bytes.subarray(at, at + 8).reverse()
  return sha256(bytes).slice(0, 16)
}
