import { test } from 'vitest'
import { KEYS } from '../../src/page/input/keyboard/keys.ts'
import { compare } from './input/compare.ts'
import { randomSteps } from './input/sequence.ts'

/** More of either makes a deeper search. */
const SEEDS = (process.env.INPUT_SEEDS ?? '1').split(',')
const LENGTH = Number(process.env.INPUT_STEPS ?? 90)

const ALL = ['MouseLeft', 'MouseLeft', 'MouseMiddle', 'MouseRight']
const TYPING = ['KeyA', 'Digit1', 'Space', 'Enter', 'Backspace']
const PAGES = {
  hud: {
    area: [850, 450],
    buttons: ALL,
    keys: ['KeyW', 'Space', 'Enter', 'ArrowUp'],
    modifiers: ['ShiftLeft'],
    wheel: true,
  },
  prevented: { area: [900, 400], buttons: ['MouseLeft'], keys: TYPING, modifiers: [] },
  capture: { area: [700, 400], buttons: ALL, keys: ['KeyW'], modifiers: ['AltLeft'], wheel: true },
  lock: {
    area: [700, 300],
    buttons: ALL,
    keys: ['KeyW', 'KeyP'],
    unlock: 'KeyP',
    modifiers: ['ShiftRight'],
    wheel: true,
  },
  form: {
    area: [800, 400],
    buttons: ['MouseLeft'],
    keys: [...TYPING, 'Tab', 'Tab', 'ArrowLeft', 'ArrowRight', 'Delete'],
    modifiers: ['ShiftLeft'],
    drags: false,
  },
}

for (const [page, repertoire] of Object.entries(PAGES)) {
  test.for(SEEDS)(`random input on the ${page} page gives Chromium's events, seed %s`, (seed) =>
    compare(`${page}.html`, randomSteps(`${page}:${seed}`, LENGTH, repertoire)),
  )
}

const CONTROLS = ['Orbit', 'Map', 'Trackball', 'Drag', 'Fly', 'FirstPerson', 'PointerLock']

test.for(CONTROLS)("three's %sControls ends up where it does in Chromium", (kind) => {
  const repertoire = { area: [1280, 720], buttons: ALL, keys: ['KeyX'], modifiers: ['KeyW', 'KeyD'], wheel: true }
  const drag = [{ moveTo: [640, 360] }, { mouseDown: 'MouseLeft' }, { moveTo: [700, 400] }, { mouseUp: 'MouseLeft' }]
  return compare(`controls.html?${kind}`, [...drag, ...randomSteps(kind, LENGTH / 4, repertoire)])
})

const press = (...codes: string[]) => codes.map((code) => ({ press: code }))
const holding = (code: string, steps: object[]) => [{ down: code }, ...steps, { up: code }]
const click = (x: number, y: number) => [{ moveTo: [x, y] }, { mouseDown: 'MouseLeft' }, { mouseUp: 'MouseLeft' }]

test("keys have Chromium's fields, alone and with modifiers", () => {
  // Playwright's keyboard has Num Lock off, and lacks the rest of these.
  const codes = [...KEYS.keys()].filter((code) => !/^(Numpad|Intl|Media|Audio|CapsLock|F1[3-9]|F2\d)/.test(code))
  const shifted = codes.filter((code) => KEYS.get(code).shifted !== KEYS.get(code).key && !/^Key[B-Z]/.test(code))
  return compare('keys.html', [
    ...press(...codes),
    ...holding('ShiftRight', press(...shifted)),
    ...['ControlLeft', 'AltLeft', 'MetaLeft'].flatMap((code) => holding(code, press('KeyX'))),
  ])
})

test('the controls of a menu work as in Chromium', () =>
  compare('menu.html', [
    ...click(150, 50),
    ...press('ArrowRight', 'PageDown', 'Home', 'End'),
    { mouseDown: 'MouseLeft' },
    { moveTo: [60, 50] },
    { moveTo: [20, 150] },
    { mouseUp: 'MouseLeft' },
    ...click(250, 50),
    ...press('Minus', 'Digit4', 'KeyX', 'ArrowUp', 'Digit2'),
    ...click(550, 50),
    ...press('KeyH', 'KeyI', 'Backspace'),
    ...[100, 300, 500].flatMap((x) => [...click(x, 150), ...press('Space')]),
    ...[150, 20, 300, 500].flatMap((x) => click(x, 250)),
    { moveTo: [50.75, 350.25] },
    ...click(300, 350),
    ...press('KeyA', 'KeyB'),
    ...holding('ControlLeft', press('KeyA')),
    ...press('KeyC', 'Enter'),
    ...click(700, 500),
  ]))

test("feature tests, refusals and the game's own events are Chromium's", () =>
  compare('features.html', [
    ...press('Escape', 'ShiftLeft', 'KeyS', 'KeyG', 'KeyF', 'KeyG'),
    ...click(100, 100),
    { wheel: 100 },
    ...press('KeyU', 'KeyD', 'KeyL', 'KeyC', 'KeyR'),
  ]))
