import { bodyOf } from '../locate.ts'
import type { Run } from '../run.ts'
import type { Look } from './look.ts'
import { canvasBox, gazeOf, lensOf } from './view.ts'

/** How far from the body the cursor is held, as a share of the canvas's shorter side. */
const LEAD = 0.2

/** A free cursor turns no view, but many a body faces it, so it is held on that side of the body. */
export function cursorLook(run: Run): Look {
  return {
    kind: 'cursor',
    pitches: false,
    grain: 0,
    coming: 0,
    lag: 1,
    async prepare() {},
    forget() {},
    heading: () => gazeOf(run).direction,
    toward(direction) {
      const lens = lensOf(run)
      const { position } = bodyOf(run)
      const short = position.distanceTo(gazeOf(run).origin) / 100
      const from = lens.pixelOf(position)
      const to = lens.pixelOf(direction.clone().setY(0).setLength(short).add(position))
      const length = from && to ? Math.hypot(to.x - from.x, to.y - from.y) : 0
      if (!from || !to || length === 0) return 0
      const { width, height } = canvasBox(run)
      const scale = (LEAD * Math.min(width, height)) / length
      const [x, y] = [Math.round(from.x + (to.x - from.x) * scale), Math.round(from.y + (to.y - from.y) * scale)]
      const { hands } = run
      if (x !== hands.cursor.x || y !== hands.cursor.y) hands.moveTo(x, y)
      return 0
    },
    release() {},
  }
}
