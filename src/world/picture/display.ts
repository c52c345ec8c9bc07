/** From a scene's colour channel to the screen's, 0 to 1. Three adds fog and blends after this step, and so do we. */
export type Display = (value: number) => number

const LEVELS = 4095

const srgb = Float32Array.from({ length: LEVELS + 1 }, (_, level) => {
  const value = level / LEVELS
  return value < 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055
})

export const asIs: Display = (value) => (value > 0 ? Math.min(value, 1) : 0)
export const toSrgb: Display = (value) => srgb[Math.round(asIs(value) * LEVELS)]
