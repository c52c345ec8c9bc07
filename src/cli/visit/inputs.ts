import type { Run } from '../../drivers/run.ts'
import { clickAt, clickMouse, dragFrom, moveFrom, moveMouse, press, wheelAt, type Move } from './moves.ts'
import { buttonClicks, openPixel } from './screen.ts'
import { touchesOf } from './touches.ts'

/** The inputs that a game may answer, as far as its listeners tell. */
export interface Inputs {
  keys: Move[]
  /** What most games without keys are played by. */
  mouse: Move[]
  rare: Move[]
  /** Those of them that may do no more than start the game. */
  starters: Move[]
}

const MOST_BUTTONS = 4

const hold = (code: string) => press(code, '1s')
const tap = (code: string) => press(code, '100ms')

/** On a phone, a stick takes the place of the keys. */
function phoneInputsOf(run: Run): Inputs {
  const { tilts, tap: onScreen, strokes } = touchesOf(run)
  const buttons = buttonClicks(run.page).slice(0, MOST_BUTTONS)
  return { keys: tilts, mouse: [onScreen, ...strokes], rare: buttons, starters: [onScreen, ...buttons] }
}

export function inputsOf(run: Run): Inputs {
  const { page } = run
  if (page.options.touch) return phoneInputsOf(run)
  const targets = [page.window, page.document, ...page.document.querySelectorAll('*')]
  const ifHeard = (types: string[], moves: Move[]) =>
    targets.some((target) => types.some((type) => page.isHeard(target, type))) ? moves : []
  const ifKeys = (...moves: Move[]) => ifHeard(['keydown', 'keyup', 'keypress'], moves)
  const ifPresses = (...moves: Move[]) =>
    ifHeard(['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'pointermove', 'mousemove'], moves)
  const ifMoves = (move: Move) => ifHeard(['pointermove', 'mousemove'], [move])

  const [space, enter] = [tap('Space'), tap('Enter')]
  const keys = ifKeys(...['KeyW', 'ArrowUp', 'KeyD', 'ArrowRight'].map(hold), space)
  const rareKeys = ifKeys(enter, hold('KeyS'), hold('ArrowDown'))
  if (page.document.pointerLockElement)
    return { keys, mouse: [...ifMoves(moveMouse), ...ifPresses(clickMouse)], rare: rareKeys, starters: [space, enter] }

  // Under a cover, a listener on the window still hears the mouse.
  const { width, height } = page.options.viewport
  const pixel = openPixel(page) ?? { x: width / 2, y: height / 2 }
  const [click, buttons] = [clickAt(pixel), buttonClicks(page).slice(0, MOST_BUTTONS)]
  return {
    keys,
    mouse: ifPresses(click, dragFrom(pixel, 'Left'), dragFrom(pixel, 'Right')),
    rare: [
      ...ifPresses(dragFrom(pixel, 'Middle')),
      ...buttons,
      ...rareKeys,
      ...ifMoves(moveFrom(pixel)),
      ...ifHeard(['wheel'], [wheelAt(pixel)]),
    ],
    starters: [space, enter, click, ...buttons],
  }
}
