import type { Vector3 } from 'three'
import type { Run } from '../run.ts'
import { clamp, pitchOf, wrap, yawOf } from './angles.ts'
import { Axis, type Response } from './axis.ts'
import { watchFollowers } from './followers.ts'
import type { Look } from './look.ts'
import { probe, swayOf } from './probe.ts'
import { anglesOfView, gazeOf } from './view.ts'

/** How the player gets hold of the view: by pointer lock, by a held button, or by a finger. */
export interface Grip {
  /** Makes the mouse ready to turn the view, or throws. */
  take(): Promise<void>
  /** Goes on to another way of holding it, if there is one left to try. */
  next(): boolean
  /** Whether a turn of this many pixels is worth making. */
  isWorth(pixels: number): boolean
  move(dx: number, dy: number): void
  release(): void
  /** Completes 'the view did not turn when …'. */
  readonly how: string
}

/** Ticks and pixels a tick, tried in turn until the turn is clear. They go both ways, as a view may be at its limit. */
const BURSTS = [
  [3, 5],
  [5, -15],
  [15, 20],
]
/** Radians. */
const CLEAR = 0.02

export function mouseLook(run: Run, kind: Look['kind'], grip: Grip): Look {
  const angles = () => anglesOfView(run)
  let axes: (Axis | undefined)[] | undefined

  async function tryBursts(sway: number) {
    const found: (Response | undefined)[] = [undefined, undefined]
    const isClear = (response?: Response) => response && response.total >= clamp(25 * sway, CLEAR, 0.3)
    // Some games drop the first move.
    grip.move(1, 0)
    await run.step()
    for (const [ticks, amount] of BURSTS) {
      const [dx, dy] = found.map((response) => (isClear(response) ? 0 : amount))
      const burst = { ticks, amount, send: () => grip.move(dx, dy) }
      const [yaw, pitch] = await probe(run, angles, sway, burst)
      if (dx) found[0] = yaw
      if (dy) found[1] = pitch
      // Two ways round have been tried by now, so what has not moved never will.
      if (found.every((response) => isClear(response) || (!response && amount < 0 && sway === 0))) break
    }
    // Less than this is sway, or the tilt of a chase camera as it turns, and not the mouse's doing.
    return found.map((response) => (response && response.total > Math.max(CLEAR / 5, 10 * sway) ? response : undefined))
  }

  async function measure() {
    const sway = await swayOf(run, angles)
    const noteFollowers = watchFollowers(run)
    do {
      const found = await tryBursts(sway).finally(() => grip.release())
      if (!found.some(Boolean)) continue
      noteFollowers()
      return found.map((response) => response && new Axis(response, run.fps))
    } while (grip.next())
    throw new Error(
      `the view did not turn when ${grip.how}. Is the game paused, or is \`controls.look\` not '${kind}'?`,
    )
  }

  return {
    kind,
    async prepare() {
      await grip.take()
      axes ??= await measure()
    },
    forget: () => (axes = undefined),
    heading: () => gazeOf(run).direction,
    get pitches() {
      return axes?.[1] !== undefined
    },
    get grain() {
      return Math.max(...(axes ?? []).map((axis) => Math.abs(axis?.gain ?? 0)), 0)
    },
    get coming() {
      return Math.hypot(...(axes ?? []).map((axis) => axis?.unrest ?? 0))
    },
    get lag() {
      return axes?.[0]?.lag ?? 0
    },
    toward(direction: Vector3) {
      const now = anglesOfView(run)
      const vertical = Math.abs(direction.x) + Math.abs(direction.z) < 1e-9 * Math.abs(direction.y)
      const errors = [vertical ? 0 : wrap(yawOf(direction) - now[0]), pitchOf(direction) - now[1]]
      let reach = 0
      const pixels = [0, 1].map((i) => {
        const axis = axes?.[i]
        if (!axis) return 0
        axis.observe(run.frame, now[i])
        const error = wrap(errors[i] - axis.coming)
        reach += Math.abs(error / axis.gain)
        return axis.pixelsFor(error)
      })
      if ((pixels[0] || pixels[1]) && grip.isWorth(reach)) {
        grip.move(pixels[0], pixels[1])
        axes?.forEach((axis, i) => axis?.sent(pixels[i]))
      }
      return Math.hypot(errors[0], axes?.[1] ? errors[1] : 0)
    },
    release: () => grip.release(),
  }
}
