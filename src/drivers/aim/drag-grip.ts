import type { Run } from '../run.ts'
import { isCaptured } from './lock-grip.ts'
import type { Grip } from './mouse-look.ts'
import { barePixel, coverAt, type Pixel } from './view.ts'

const BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle']
/** Games take a drag shorter than about this for a click. */
const SHORTEST = 12

export function dragGrip(run: Run): Grip {
  let button = 0
  let home: Pixel | undefined
  let dragging = false

  function release() {
    if (dragging) run.hands.up(BUTTONS[button])
    dragging = false
  }

  return {
    how: 'the mouse was dragged over the canvas, with any button',
    async take() {
      home = barePixel(run)
      if (!home) throw new Error('the canvas is covered, so the view cannot be dragged. Is a menu open?')
    },
    next() {
      button = (button + 1) % BUTTONS.length
      return button > 0
    },
    isWorth: (pixels) => dragging || pixels >= SHORTEST,
    move(dx, dy) {
      const { hands } = run
      const leaves = () => !isCaptured(run) && coverAt(run, { x: hands.cursor.x + dx, y: hands.cursor.y + dy })
      if (dragging && leaves()) release()
      if (!dragging && home) {
        hands.moveTo(home.x, home.y)
        hands.down(BUTTONS[button])
        dragging = true
      }
      hands.moveBy(dx, dy)
    },
    release,
  }
}
