import type { Vector3 } from 'three'
import type { Run } from '../run.ts'
import { pitchOf, wrap, yawOf } from './angles.ts'
import { Axis } from './axis.ts'
import { watchFollowers } from './followers.ts'
import type { Look } from './look.ts'
import { probeMouse, swayOfView } from './probe.ts'
import { anglesOfView, gazeOf } from './view.ts'

/** How the mouse gets hold of the view: by pointer lock, or by a held button. */
export interface Grip {
  /** Makes the mouse ready to turn the view, or throws. */
  take(): Promise<void>
  /** Goes on to another way of holding it, if there is one left to try. */
  next(): boolean
  /** Whether a turn of this many pixels is worth making. */
  isWorth(pixels: number): boolean
  move(dx: number, dy: number): void
  release(): void
  /** Completes 'the view did not turn when the mouse …'. */
  readonly how: string
}

export function mouseLook(run: Run, kind: Look['kind'], grip: Grip): Look {
  let axes: (Axis | undefined)[] | undefined

  async function measure() {
    const sway = await swayOfView(run)
    const noteFollowers = watchFollowers(run)
    do {
      const found = await probeMouse(run, sway, (dx, dy) => grip.move(dx, dy)).finally(() => grip.release())
      if (!found) continue
      noteFollowers()
      return found.map((response) => response && new Axis(response, run.fps))
    } while (grip.next())
    throw new Error(
      `the view did not turn when the mouse ${grip.how}. Is the game paused, or is \`controls.look\` not '${kind}'?`,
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
      return Math.max(...(axes ?? []).map((axis) => axis?.grain ?? 0), 0)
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
        const error = wrap(errors[i] - axis.observe(run.frame, now[i]))
        reach += Math.abs(error) / axis.grain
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
