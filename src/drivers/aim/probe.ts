import type { Run } from '../run.ts'
import { wrap } from './angles.ts'
import type { Response } from './axis.ts'
import { anglesOfView } from './view.ts'

/** Tried in turn. A game may drop its first move or its large ones, and a view may start at the end of its range. */
const NUDGES = [12, -12, 40, -40]
/** Radians: less than this is no answer. */
const FAINTEST = 2e-4

/** Each tick's change of yaw and pitch, until the view has been quiet for `quiet` ticks, or for `most` ticks. */
async function watch(run: Run, noise: number[], quiet: number, most: number): Promise<number[][]> {
  const turns: number[][] = [[], []]
  const peaks = [0, 0]
  let before = anglesOfView(run)
  for (let tick = 0, still = 0; tick < most && still < quiet; tick++) {
    await run.step()
    const now = anglesOfView(run)
    still++
    for (const axis of [0, 1]) {
      const turn = wrap(now[axis] - before[axis])
      turns[axis].push(turn)
      peaks[axis] = Math.max(peaks[axis], Math.abs(turn))
      if (Math.abs(turn) > Math.max(noise[axis], peaks[axis] / 40)) still = 0
    }
    before = now
  }
  return turns
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)

/** Waits for the view to come to rest. Returns how much it still sways on a tick, in yaw and pitch. */
export async function swayOfView(run: Run): Promise<number[]> {
  const least = 1e-4 / run.fps
  const turns = await watch(run, [least, least], 2, run.ticksIn('1s'))
  return turns.map((axis) => Math.max(least, ...axis.slice(axis.length >> 1).map(Math.abs)))
}

/**
 * Nudges the mouse and watches the view. Undefined if it never answered; an axis is undefined if that alone did not.
 * `nudge` sends the move.
 */
export async function probeMouse(
  run: Run,
  sway: number[],
  nudge: (dx: number, dy: number) => void,
): Promise<(Response | undefined)[] | undefined> {
  const found: (Response | undefined)[] = [undefined, undefined]
  const swaying = Math.max(...sway) * run.fps > 0.002
  for (const size of NUDGES) {
    const pixels = swaying ? size * 4 : size
    nudge(found[0] ? 0 : pixels, found[1] ? 0 : pixels)
    const noise = sway.map((each) => each * 1.2)
    const turns = await watch(run, noise, Math.max(2, run.ticksIn('60ms')), run.ticksIn('2s'))
    for (const axis of [0, 1]) found[axis] ??= responseOf(turns[axis], pixels, noise[axis])
    if (found[0] && found[1]) break
  }
  return found.some(Boolean) ? found : undefined
}

function responseOf(turns: number[], pixels: number, noise: number): Response | undefined {
  const answer = turns.slice(0, turns.findLastIndex((turn) => Math.abs(turn) > noise) + 1)
  const total = sum(answer)
  if (Math.abs(total) < Math.max(FAINTEST, noise * answer.length)) return undefined
  return { gain: total / pixels, shares: answer.map((turn) => turn / total), pixels }
}
