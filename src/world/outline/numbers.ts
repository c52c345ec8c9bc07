import { Buffer } from 'node:buffer'
import { createHash } from 'node:crypto'
import { endianness } from 'node:os'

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
  return createHash('sha256').update(text).digest('hex').slice(0, 16)
}

export function digestOfNumbers(values: ArrayLike<number>): string {
  const canonical = new Float64Array(values.length)
  // NaN has many bit patterns, so it is replaced by a number that rounding cannot give.
  for (let i = 0; i < values.length; i++) canonical[i] = Number.isNaN(values[i]) ? Number.MIN_VALUE : rounded(values[i])
  const bytes = Buffer.from(canonical.buffer)
  return createHash('sha256')
    .update(endianness() === 'BE' ? bytes.swap64() : bytes)
    .digest('hex')
    .slice(0, 16)
}
