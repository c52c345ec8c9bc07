import type { Page } from '../../page/page.ts'
import { clickAt, clickMouse, dragFrom, moveFrom, moveMouse, press, wheelAt, type Move } from './moves.ts'
import { buttonClicks, openPixel } from './screen.ts'

/** The inputs that a game may answer, as far as its listeners tell. */
export interface Inputs {
  keys: Move[]
  /** What most games without keys are played by. */
  mouse: Move[]
  rare: Move[]
}

const MOST_BUTTONS = 4

const hold = (code: string) => press(code, '1s')
const tap = (code: string) => press(code, '100ms')

export function inputsOf(page: Page): Inputs {
  const targets = [page.window, page.document, ...page.document.querySelectorAll('*')]
  const ifHeard = (types: string[], moves: Move[]) =>
    targets.some((target) => types.some((type) => page.isHeard(target, type))) ? moves : []
  const ifKeys = (...moves: Move[]) => ifHeard(['keydown', 'keyup', 'keypress'], moves)
  const ifPresses = (...moves: Move[]) =>
    ifHeard(['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'pointermove', 'mousemove'], moves)
  const ifMoves = (move: Move) => ifHeard(['pointermove', 'mousemove'], [move])

  const keys = ifKeys(...['KeyW', 'ArrowUp', 'KeyD', 'ArrowRight'].map(hold), tap('Space'))
  const rareKeys = ifKeys(tap('Enter'), hold('KeyS'), hold('ArrowDown'))
  if (page.document.pointerLockElement)
    return { keys, mouse: [...ifMoves(moveMouse), ...ifPresses(clickMouse)], rare: rareKeys }

  // Under a cover, a listener on the window still hears the mouse.
  const { width, height } = page.options.viewport
  const pixel = openPixel(page) ?? { x: width / 2, y: height / 2 }
  return {
    keys,
    mouse: ifPresses(clickAt(pixel), dragFrom(pixel, 'Left'), dragFrom(pixel, 'Right')),
    rare: [
      ...ifPresses(dragFrom(pixel, 'Middle')),
      ...ifMoves(moveFrom(pixel)),
      ...ifHeard(['wheel'], [wheelAt(pixel)]),
      ...buttonClicks(page).slice(0, MOST_BUTTONS),
      ...rareKeys,
    ],
  }
}
