import { renderer } from '../stage.js'

const BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight']
const canvas = renderer.domElement

const down = new Set()
const pressed = new Set()

/** What the mouse has done since the last frame: pixels, and notches of the wheel. */
export const mouse = { x: 0, y: 0, notches: 0 }

export const isCaptured = () => document.pointerLockElement === canvas
export const isDown = (code) => down.has(code)
/** Whether a key or button went down since the last frame, however briefly. */
export const wasPressed = (code) => pressed.has(code)

export async function captureMouse() {
  try {
    await canvas.requestPointerLock()
  } catch {
    // Browsers refuse for a moment after Escape. The menu stays up, for another click.
  }
}

export function endInputFrame() {
  pressed.clear()
  mouse.x = mouse.y = mouse.notches = 0
}

function press(code) {
  if (!isCaptured() || down.has(code)) return
  down.add(code)
  pressed.add(code)
}

addEventListener('keydown', (event) => press(event.code))
addEventListener('keyup', (event) => down.delete(event.code))
addEventListener('mousedown', (event) => press(BUTTONS[event.button]))
addEventListener('mouseup', (event) => down.delete(BUTTONS[event.button]))
addEventListener('wheel', (event) => (mouse.notches += Math.sign(event.deltaY)))
addEventListener('contextmenu', (event) => event.preventDefault())
addEventListener('mousemove', (event) => {
  if (!isCaptured()) return
  mouse.x += event.movementX
  mouse.y += event.movementY
})
document.addEventListener('pointerlockchange', () => down.clear())
