import type { Run } from '../run.ts'
import { wrap } from './angles.ts'
import type { Response } from './axis.ts'

/** Reads some angles of the game: yaw and pitch, or the yaws of the body and the camera. */
export type Angles = () => number[]

/** A view is judged over this long, since a game may update less often than it draws. */
const GLANCE = '50ms'
/** The longest that a view may take to begin to answer, and to finish. */
const LATEST = '120ms'
const LONGEST = '2s'
/** Radians: less than this is no answer. */
const FAINTEST = 2e-4

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)

/** Records each tick's change of the angles. */
function recorder(run: Run, angles: Angles) {
  let before = angles()
  const turns = before.map((): number[] => [])
  async function step() {
    await run.step()
    const now = angles()
    now.forEach((angle, i) => turns[i].push(wrap(angle - before[i])))
    before = now
  }
  return { turns, step }
}

/** Waits for the view to come to rest. Returns the radians a second by which it sways even then. */
export async function swayOf(run: Run, angles: Angles): Promise<number> {
  const { turns, step } = recorder(run, angles)
  const glance = run.ticksIn(GLANCE)
  const rateOver = (ticks: number) =>
    Math.max(...turns.map((each) => sum(each.slice(-ticks).map(Math.abs)))) * (run.fps / ticks)
  do await step()
  while (turns[0].length < glance || (rateOver(glance) > 1e-4 && turns[0].length < run.fps))
  return rateOver(glance) > 1e-4 ? rateOver(run.ticksIn('300ms')) : 0
}

export interface Burst {
  ticks: number
  /** What each tick sends: pixels, or 1 for a held key. */
  amount: number
  /** Called before each of those ticks, and after the last. */
  send(): void
  end?(): void
}

/** Sends the same input for some ticks, and watches until the angles rest. An angle that did not answer has no response. */
export async function probe(run: Run, angles: Angles, sway: number, burst: Burst): Promise<(Response | undefined)[]> {
  const { turns, step } = recorder(run, angles)
  for (let tick = 0; tick < burst.ticks; tick++) {
    burst.send()
    await step()
  }
  burst.end?.()
  const glance = run.ticksIn(GLANCE)
  const noise = (ticks: number) => (2 * sway * ticks) / run.fps
  const answered = (each: number[]) => Math.abs(sum(each)) > Math.max(FAINTEST, noise(Math.max(each.length, run.fps)))
  const rests = (each: number[]) =>
    Math.abs(sum(each.slice(-glance))) <= Math.max(noise(glance), Math.abs(sum(each)) / 200)
  for (let tick = 0; tick < run.ticksIn(LONGEST); tick++) {
    if (tick >= (turns.some(answered) ? glance : run.ticksIn(LATEST)) && turns.every(rests)) break
    await step()
  }
  return turns.map((each) => (answered(each) ? responseOf(each, burst) : undefined))
}

/** Takes the answer for a delay and then an exponential approach, which is how nearly every game smooths a view. */
function responseOf(turns: number[], { ticks, amount }: Burst): Response {
  const total = sum(turns)
  const peak = Math.max(...turns.map(Math.abs))
  const lag = Math.max(0, sum(turns.map((turn, tick) => turn * tick)) / total - (ticks - 1) / 2)
  const delay = Math.min(
    Math.floor(lag),
    turns.findIndex((turn) => Math.abs(turn) > peak / 10),
  )
  return { gain: total / (ticks * amount), delay, smoothing: lag - delay, peak, total: Math.abs(total) }
}
