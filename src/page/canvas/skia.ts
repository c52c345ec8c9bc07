import { createRequire } from 'node:module'
import type * as Skia from '@napi-rs/canvas'

export type Raster = Skia.Canvas | Skia.Image
export type Pen = Skia.SKRSContext2D

/** The one family in which text is drawn, so that its pixels are the same on every machine. */
export const FAMILY = 'PlaythroughSans'

const require = createRequire(import.meta.url)
let loaded: typeof Skia | undefined

/** The rasteriser. Most runs never ask for a pixel, and never load it. */
export function skia(): typeof Skia {
  if (loaded) return loaded
  const { env } = process
  const before = env.DISABLE_SYSTEM_FONTS_LOAD
  env.DISABLE_SYSTEM_FONTS_LOAD = '1'
  try {
    loaded = require('@napi-rs/canvas') as typeof Skia
  } finally {
    if (before === undefined) delete env.DISABLE_SYSTEM_FONTS_LOAD
    else env.DISABLE_SYSTEM_FONTS_LOAD = before
  }
  for (const weight of [400, 700]) {
    const file = require.resolve(`@fontsource/arimo/files/arimo-latin-${weight}-normal.woff2`)
    loaded.GlobalFonts.registerFromPath(file, FAMILY)
  }
  return loaded
}

export const newPen = (width: number, height: number): Pen =>
  skia().createCanvas(Math.max(width, 1), Math.max(height, 1)).getContext('2d')
