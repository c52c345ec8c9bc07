// Playwright sends these functions to the page as text, so each uses nothing outside itself.

/** Takes over the clock, and turns drawing off: there is no real WebGL context, and a render only updates matrices. */
export function takeOver() {
  let [now, waiting] = [0, []]
  performance.now = () => now
  window.requestAnimationFrame = (callback) => waiting.push(callback)
  window.step = () => {
    const due = waiting
    waiting = []
    now += 1000 / 60
    for (const callback of due) callback(now)
  }

  const real = WebGL2RenderingContext
  const answers = {
    getParameter: (name) => {
      if (name === real.VERSION) return 'WebGL 2.0'
      return name === real.VIEWPORT || name === real.SCISSOR_BOX ? [0, 0, 1, 1] : 16
    },
    getShaderPrecisionFormat: () => ({ precision: 23 }),
  }
  const context = new Proxy({}, { get: (_, name) => answers[name] ?? real[name] ?? (() => ({})) })
  HTMLCanvasElement.prototype.getContext = () => context
  window.__THREE_DEVTOOLS__ = {
    dispatchEvent({ detail }) {
      if (!detail.isWebGLRenderer) return
      detail.render = (scene, camera) => {
        scene.updateMatrixWorld()
        camera.updateMatrixWorld()
      }
    },
  }
}

/** Gives the page `send`, which makes input events, and the pointer lock. */
export function addHands() {
  Object.defineProperty(document, 'pointerLockElement', { get: () => document.querySelector('canvas') })
  window.send = (type, fields) => {
    const Kind = type === 'mousemove' ? MouseEvent : KeyboardEvent
    document.body.dispatchEvent(new Kind(type, { bubbles: true, ...fields }))
  }
}

/** The whole bot, in one call. */
export function playAll({ moves, framesAMove }) {
  for (const { key, dx } of moves) {
    window.send('mousemove', { movementX: dx })
    window.send('keydown', { code: key })
    for (let frame = 0; frame < framesAMove; frame++) window.step()
    window.send('keyup', { code: key })
  }
}

export const outcome = () => ({ frames: window.world.frames, end: { ...window.world.camera.position } })
