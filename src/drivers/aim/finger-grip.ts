import type { Run } from '../run.ts'
import { PAST_A_TAP } from '../touch.ts'
import type { Grip } from './mouse-look.ts'
import { canvasBox, coverAt, type Pixel } from './view.ts'

const FINGER = 'the finger that turns the view'
/** Shares of the canvas, a row for each try. Most games turn the view on the right, and steer on the left. */
const PLACES = [
  { across: [0.75, 0.62], down: [0.4, 0.25, 0.55] },
  { across: [0.25, 0.4], down: [0.3, 0.15, 0.5] },
]

/** Turns the view with a finger of its own, so that another can stay on the stick. */
export function fingerGrip(run: Run): Grip {
  const { fingers } = run.hands
  let attempt = 0
  let home: Pixel | undefined
  let at: Pixel | undefined

  function findHome(): Pixel | undefined {
    const { x, y, width, height } = canvasBox(run)
    const { across, down } = PLACES[attempt]
    return across
      .flatMap((u) => down.map((v) => ({ x: Math.round(x + u * width), y: Math.round(y + v * height) })))
      .find((pixel) => !coverAt(run, pixel))
  }

  function release() {
    fingers.lift(FINGER)
    at = undefined
  }

  /** The finger goes out and back, or a small turn would be a tap, and would give no `touchmove`. */
  function putDown(place: Pixel): Pixel {
    fingers.put(FINGER, place)
    fingers.slide(FINGER, { x: place.x + PAST_A_TAP, y: place.y })
    fingers.slide(FINGER, place)
    return place
  }

  function next(): boolean {
    attempt = (attempt + 1) % PLACES.length
    home = findHome()
    return attempt > 0 && (home !== undefined || next())
  }

  return {
    how: 'a finger was dragged over the canvas, on either side',
    async take() {
      home = findHome()
      if (!home && !next()) throw new Error('the canvas is covered, so the view cannot be dragged. Is a menu open?')
    },
    next,
    isWorth: (pixels) => at !== undefined || pixels >= 2,
    move(dx, dy) {
      if (at && (!fingers.travelOf(FINGER) || coverAt(run, { x: at.x + dx, y: at.y + dy }))) release()
      if (home && !at && coverAt(run, home)) home = findHome()
      const from = at ?? (home && putDown(home))
      if (!from) return
      at = { x: from.x + dx, y: from.y + dy }
      fingers.slide(FINGER, at)
    },
    release,
  }
}
