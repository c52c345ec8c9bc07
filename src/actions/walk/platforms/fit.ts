import { Vector3 } from 'three'
import { clamp } from '../../../drivers/aim/angles.ts'
import type { Push } from '../footwork.ts'
import { advance, type Response } from './response.ts'

/** A stretch of moves: what was pushed on each, and how far that moved the body. */
export interface Trace {
  velocity: Vector3
  moves: { push: Push | undefined; step: Vector3 }[]
}

/** From a body that nothing steers to one that is at its speed within a tick. */
const RATES = [0.01, 0.3, 0.7, 1.2, 2, 3, 4.5, 7, 10, 15, 22, 35, 60, 120, 1e4]
const DRAGS = [0.01, 3, 8, 25, 1e4]
/** Shares of its speed that a body may lose in a second. */
const FRICTIONS = [0.1, 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 9, 14]
/** Seconds over which a speed is taken, since a game with a fixed time step stands still on some moves. */
const WINDOW = 0.1
/** Seconds over which an error fades, lest it outweigh all that follows. */
const FADE = 0.5
/** An error in a position is as likely as one in a first velocity that would cover it in so many seconds. */
const DOUBT = 0.02
/** Of two responses that fit alike, the plainer wins: it keeps more of its speed, and strains less at its cap. This is how much that counts. */
const MOMENTUM = 2e-3
/** A top speed is believed up to this many times the greatest that was seen. */
const CREDIT = 1.6

/** The traces up to their first diagonal push, and if `withIt`, to the end of that. */
function untilDiagonal(traces: Trace[], withIt: boolean): Trace[] {
  return traces.map(({ velocity, moves }) => {
    const first = moves.findIndex(({ push }) => push?.isDiagonal)
    const end = withIt ? moves.findIndex(({ push }, i) => i > first && !push?.isDiagonal) : first
    return { velocity, moves: first < 0 || end < 0 ? moves : moves.slice(0, end) }
  })
}

/** The response that best explains the traces. In the air, `ground` gives what they cannot show. `before` is the last fit. */
export function fitResponse(traces: Trace[], fps: number, ground?: Response, before?: Response): Response {
  const dt = 1 / fps
  const straight = untilDiagonal(traces, false)
  const seen = Math.max(topSpeedOf(straight, fps), ground ? Math.min(ground.top, ground.cap) : 0)
  const scale = MOMENTUM * seen * dt * traces.reduce((sum, { moves }) => sum + moves.length, 0)
  const costOver = (some: Trace[]) => (response: Response) => {
    const { top, rate, drag, friction } = response
    const oddness = Math.log1p(rate + drag + friction / seen) + 1.2 * Math.log(Math.max(1, top / seen))
    return replay(response, some, dt).error + scale * oddness
  }
  const cost = costOver(ground ? traces : straight)
  const { diagonal, late } = ground ?? { diagonal: 1, late: 0.2 }

  /** With no `drag`, it slows as it speeds up. */
  function bestPushing(cap: number, drag: number | undefined): Response {
    const candidates = RATES.map((rate) => {
      const withTop = (top: number) => ({ top, rate, cap, drag: drag ?? rate, friction: 0, diagonal, late })
      return withTop(leastBetween(seen / 1000, seen * (2 + 60 / rate), (top) => cost(withTop(top))))
    })
    return leastOf(candidates, cost)
  }
  function coastsOf(response: Response): Response[] {
    const drags = RATES.map((drag) => ({ ...response, drag, friction: 0 }))
    const frictions = FRICTIONS.map((share) => ({ ...response, drag: 0, friction: share * seen }))
    return [leastOf(drags, cost), leastOf(frictions, cost)]
  }

  const seeds = (ground ? [seen] : [Infinity, seen])
    .map((cap) =>
      leastOf(
        [undefined, ...DRAGS].map((drag) => bestPushing(cap, drag)),
        cost,
      ),
    )
    .flatMap((seed) => [seed, ...coastsOf(seed)])
  const response = leastOf(
    [...seeds, ...(before ? [before] : [])].map((seed) => refine(seed, cost, !ground)),
    cost,
  )
  // Keys that cannot speed it up do not slow it either.
  if (ground)
    return response.top < seen / 20
      ? { ...response, rate: Math.min(response.rate, response.drag + RATES[0]) }
      : response
  const { peak } = replay(response, straight, dt)
  const cap = Math.min(response.cap, response.top > CREDIT * peak ? peak : response.top)
  return leastOf(
    [1, Math.SQRT2].map((gain) => ({ ...response, cap, diagonal: gain })),
    costOver(untilDiagonal(traces, true)),
  )
}

type Cost = (response: Response) => number

function leastOf(candidates: Response[], cost: Cost): Response {
  const costs = candidates.map(cost)
  return candidates[costs.indexOf(Math.min(...costs))]
}

/** A pattern search, in ever smaller steps. */
function refine(seed: Response, cost: Cost, fitsCap: boolean): Response {
  const moves: ((response: Response, by: number) => Partial<Response>)[] = [
    ({ top }, by) => ({ top: top * by }),
    ({ rate }, by) => ({ rate: rate * by }),
    ({ rate, top }, by) => ({ rate: rate * by ** 2, top: top / by ** 2 }),
    ({ rate, top, drag }, by) => ({ rate: rate * by, top: top / by ** 0.3, drag: drag * by }),
    ({ drag, friction }, by) => ({ drag: drag * by, friction: friction * by }),
    ({ late }, by) => ({ late: clamp(late + by - 1, 0, 1) }),
    ({ cap }, by) => ({ cap: fitsCap ? cap * by : cap }),
  ]
  let [best, least] = [seed, cost(seed)]
  for (let factor = 1.2; factor > 1.004; factor **= 0.75) {
    for (const move of moves) {
      for (const by of [factor, 1 / factor]) {
        const candidate = { ...best, ...move(best, by) }
        const found = cost(candidate)
        if (found < least) [best, least] = [candidate, found]
      }
    }
  }
  return best
}

const [velocity, off, overlap] = [new Vector3(), new Vector3(), new Vector3()]

/**
 * How far off the response would have put the body: summed over the moves. The velocity that a trace began
 * with is known only roughly, so the sum leaves out what a slightly different one would explain, by least squares.
 */
export function replay(response: Response, traces: Trace[], dt: number) {
  let [error, peak] = [0, 0]
  const fade = 1 - dt / FADE
  const kept = { pushed: Math.exp(-response.rate * dt), free: Math.exp(-response.drag * dt) }
  for (const { velocity: first, moves } of traces) {
    velocity.copy(first)
    off.set(0, 0, 0)
    overlap.set(0, 0, 0)
    // What one more unit of that velocity would add to the velocity, and to the position.
    let [extra, shift] = [1, 0]
    let [squares, shifts] = [0, DOUBT ** 2 * moves.length]
    for (const { push, step } of moves) {
      off.multiplyScalar(fade).addScaledVector(velocity, response.late * dt)
      advance(response, velocity, push, dt)
      off.addScaledVector(velocity, (1 - response.late) * dt).sub(step)
      extra *= push ? kept.pushed : kept.free
      shift = fade * shift + extra * dt
      overlap.addScaledVector(off, shift)
      squares += off.lengthSq()
      shifts += shift ** 2
      peak = Math.max(peak, velocity.lengthSq())
    }
    error += Math.sqrt(moves.length * Math.max(0, squares - overlap.lengthSq() / (shifts || 1)))
  }
  return { error, peak: Math.sqrt(peak) }
}

/** What a diagonal push has gained counts `diagonal` times less. */
export function topSpeedOf(traces: Trace[], fps: number, diagonal = 1): number {
  let top = 0
  for (const { moves } of traces) {
    // A push that was shorter than the window is taken by itself.
    const pushed = moves.findIndex(({ push }) => !push)
    const span = Math.min(Math.ceil(WINDOW * fps), pushed > 0 ? pushed : moves.length)
    for (let end = span; end <= moves.length; end++) {
      const way = moves.slice(end - span, end).reduce((sum, { step }) => sum.add(step), new Vector3())
      const gain = moves.slice(0, end).some(({ push }) => push?.isDiagonal) ? diagonal : 1
      top = Math.max(top, (way.length() * fps) / (span || 1) / gain)
    }
  }
  return top
}

/** A golden-section search, on a logarithmic scale. */
function leastBetween(low: number, high: number, cost: (value: number) => number): number {
  const at = (share: number) => low * (high / low) ** share
  const golden = (Math.sqrt(5) - 1) / 2
  let [from, to] = [0, 1]
  let inner = { share: golden, cost: cost(at(golden)) }
  for (let step = 0; step < 12; step++) {
    const share = from + to - inner.share
    const other = { share, cost: cost(at(share)) }
    const [better, worse] = other.cost < inner.cost ? [other, inner] : [inner, other]
    if (worse.share < better.share) from = worse.share
    else to = worse.share
    inner = better
  }
  return at(inner.share)
}
