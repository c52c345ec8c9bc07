import type { Condition } from './disturbance.ts'

export const retina: Condition = {
  story: 'on a screen whose devicePixelRatio is 2',
  cause:
    "a mouse event counts CSS pixels, and the canvas's width and height count device pixels. " +
    'Measure the canvas with getBoundingClientRect, and give it a size in CSS.',
  options: () => ({ pixelRatio: 2 }),
}
