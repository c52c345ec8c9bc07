import { test } from 'vitest'
import { compare } from './input/compare.ts'

const onPhone = (page: string, ...steps: object[][]) => compare(page, steps.flat(), { touch: true })

const down = (finger: number, x: number, y: number) => ({ touchDown: [finger, x, y] })
const move = (finger: number, x: number, y: number) => ({ touchMove: [finger, x, y] })
const up = (finger: number) => ({ touchUp: finger })
const tap = (x: number, y: number) => [down(0, x, y), up(0)]
/** It rests before it lifts, or Chromium would fling the page on. */
const stroke = (x: number, y: number, ...by: number[][]) => [
  down(0, x, y),
  ...by.map(([dx, dy]) => move(0, x + dx, y + dy)),
  { wait: 100 },
  up(0),
]

/** The middles of the page's boxes. */
const BOXES = {
  knob: [45, 50],
  fire: [290, 50],
  noStart: [90, 170],
  noMove: [290, 170],
  noEnd: [90, 290],
  noPointer: [290, 290],
  upright: [90, 410],
  loose: [290, 410],
  relay: [290, 650],
  view: [200, 780],
}

test("taps give Chromium's pointer, touch and mouse events, whichever is prevented", () =>
  onPhone('touch.html', ...Object.values(BOXES).map(([x, y]) => tap(x, y)), tap(90, 650), tap(290.5, 50.25)))

test('a tap on what goes away under the finger is as in Chromium', () =>
  onPhone('touch.html', tap(90, 530), stroke(290, 530, [-20, 0], [-60, 30])))

test('a finger that moves pans, taps or keeps its pointer as in Chromium', () =>
  onPhone(
    'touch.html',
    stroke(290, 50, [4, 3], [9, -9]),
    ...Object.values(BOXES).map(([x, y]) => stroke(x, y, [-5, 0], [-16, 2], [-30, 10], [-40, 62])),
    stroke(90, 410, [2, 30], [60, 35]),
  ))

test("several fingers at once give Chromium's events", () =>
  onPhone(
    'touch.html?several',
    [down(0, 45, 50), move(0, 45, 20), down(1, 290, 50), move(0, 70, 20), up(1), move(0, 80, 30), up(0)],
    [down(3, 45, 50), down(1, 130, 50), down(2, 290, 50), move(1, 133, 50), up(3), up(2), up(1)],
    [down(0, 90, 170), move(0, 120, 170), down(1, 290, 50), up(1), move(0, 150, 170), up(0)],
  ))

test('passive listeners prevent nothing, and a finger scrolls, as in Chromium', () =>
  onPhone('passive.html', tap(100, 100), stroke(100, 100, [0, 30], [0, 60]), stroke(100, 390, [0, -40], [0, -80])))
