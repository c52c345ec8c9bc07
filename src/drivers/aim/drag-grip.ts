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
    if (dragging) run.page.devices.up(BUTTONS[button])
    dragging = false
  }

  return {
    how: 'was dragged over the canvas, with any button',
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
      const { devices } = run.page
      const leaves = () => !isCaptured(run) && coverAt(run, { x: devices.cursor.x + dx, y: devices.cursor.y + dy })
      if (dragging && leaves()) release()
      if (!dragging && home) {
        devices.moveTo(home.x, home.y)
        devices.down(BUTTONS[button])
        dragging = true
      }
      devices.moveBy(dx, dy)
    },
    release,
  }
}
