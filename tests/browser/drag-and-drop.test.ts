import { test } from 'vitest'
import { compare } from './input/compare.ts'

const drag = (from: number[], ...through: number[][]) => [
  { moveTo: from },
  { mouseDown: 'MouseLeft' },
  ...through.map((moveTo) => ({ moveTo })),
  { mouseUp: 'MouseLeft' },
]

test("a drag that is taken has Chromium's events and data", () =>
  compare('drag.html', [
    ...drag(
      [50, 50],
      [53, 50],
      [54, 50],
      [60, 50],
      [150, 50],
      [50, 250],
      [55, 250],
      [150, 250],
      [151, 250],
      [152, 250],
    ),
    ...drag([250, 50], [260, 60], [250, 250], [255, 250]),
    ...drag([350, 50], [360, 60], [450, 250]),
    ...drag([650, 250], [640, 250], [50, 250], [55, 250]),
  ]))

test("a drag that is refused, prevented or too short has Chromium's events", () =>
  compare('drag.html', [
    ...drag([50, 50], [60, 50], [250, 250], [255, 250]),
    ...drag([70, 50], [80, 50], [450, 250], [455, 250]),
    ...drag([150, 50], [152, 52]),
    ...drag([450, 50], [460, 50], [50, 250]),
    ...drag([650, 50], [660, 50], [50, 250]),
  ]))
