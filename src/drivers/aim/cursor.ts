import { nameOf } from '../find.ts'
import type { Located } from '../locate.ts'
import type { Run } from '../run.ts'
import { aimsAt, type Glance } from './sight.ts'
import { amiss, markKeeper, sparing, type Tracker } from './tracker.ts'
import { coverAt, lensOf } from './view.ts'

/** Keeps a free cursor on a part of the target that no panel covers. */
export function cursorTracker(run: Run, target: Located): Tracker {
  const keep = markKeeper(run, target, 'cursor')
  const spare = sparing<Glance>(run)
  let lost = false
  let sent = false
  return (roughly) => {
    const choice = keep(lost)
    if (!choice.mark) return amiss(choice.trouble)
    const { hands } = run
    const lens = lensOf(run)
    const cursor = { ...hands.cursor }
    const pixel = lens.pixelOf(choice.mark)
    const cover = pixel ? coverAt(run, pixel) : 'off the screen'
    if (!pixel || cover) {
      lost = true
      return amiss(`it is ${cover}`)
    }
    const [x, y] = [Math.round(pixel.x), Math.round(pixel.y)]
    const off = Math.hypot(x - cursor.x, y - cursor.y)
    const line = lens.lineAt(cursor)
    const { point, blocker } = spare(roughly ? [] : [line.origin, line.direction, target.position], () =>
      aimsAt(run, target)(line),
    )
    // The game knows where the cursor is only once it has moved.
    const on = sent && point !== undefined && (choice.margin > 0 || off < 2)
    lost = sent && !on
    if (off > 0) hands.moveTo(x, y)
    else if (!sent) for (const to of [x + 1, x]) hands.moveTo(to, y)
    sent = true
    return {
      on,
      centred: on,
      off,
      trouble: () =>
        blocker ? `${nameOf(run, blocker.object)} is in front of it` : 'it is too small or too quick for the cursor',
    }
  }
}
