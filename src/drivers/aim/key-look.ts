import { Vector3 } from 'three'
import type { Input } from '../controls.ts'
import { press } from '../devices.ts'
import { bodyOf } from '../locate.ts'
import type { Run } from '../run.ts'
import { wrap, yawOf } from './angles.ts'
import { Axis } from './axis.ts'
import { yawOfBody } from './body.ts'
import type { Look } from './look.ts'
import { probe, swayOf } from './probe.ts'
import { anglesOfView } from './view.ts'

export interface TurnKeys {
  forward?: Input
  turnLeft: Input
  turnRight: Input
}

const QUARTER = Math.PI / 2

/** Looking by the turn keys: it is the body that faces the target, wherever the camera is. */
export function keyLook(run: Run, keys: TurnKeys): Look {
  /** From the body's own yaw to the way it faces. Undefined if only the camera turns. */
  let front: number | undefined
  let axis: Axis | undefined
  let held: Input | undefined

  const yaw = () => (front === undefined ? anglesOfView(run)[0] : wrap(yawOfBody(run) + front))

  function hold(key: Input | undefined) {
    if (held && held !== key) run.hands.up(held)
    if (key) run.hands.down(key)
    held = key
  }

  /** Models face along any of their axes. A camera that swings round with the body tells which, and else a step does. */
  async function findFront(cameraChases: boolean) {
    const snap = (angle: number) => QUARTER * Math.round(wrap(angle - yawOfBody(run)) / QUARTER)
    if (cameraChases || keys.forward === undefined) return snap(anglesOfView(run)[0])
    const from = bodyOf(run).position
    await press(run, keys.forward, '60ms')
    const step = bodyOf(run).position.sub(from).setY(0)
    return snap(step.lengthSq() > 1e-12 ? yawOf(step) : anglesOfView(run)[0])
  }

  async function measure() {
    const ticks = Math.max(3, run.ticksIn('120ms'))
    const burst = { ticks, amount: 1, send: () => hold(keys.turnLeft), end: () => hold(undefined) }
    // A chase camera is slow to come to rest, and says nothing that its body does not.
    const hasBody = bodyOf(run).object !== run.view.camera
    for (const ofBody of hasBody ? [true, false] : [false]) {
      const angle = () => [ofBody ? yawOfBody(run) : anglesOfView(run)[0]]
      const sway = await swayOf(run, angle)
      const [before] = anglesOfView(run)
      const [response] = await probe(run, angle, sway, burst)
      if (!response) continue
      const swing = wrap(anglesOfView(run)[0] - before) / (response.gain * ticks)
      front = ofBody ? await findFront(swing > 0.15) : undefined
      return new Axis(response, run.fps)
    }
    // A vehicle turns only while it moves.
    return undefined
  }

  /** A game that updates less often than it draws turns by more than a tick's worth at a time. */
  const grain = () => (axis ? Math.max(Math.abs(axis.gain), axis.response.peak) : 0)

  return {
    kind: 'turn',
    pitches: false,
    get grain() {
      return grain()
    },
    get coming() {
      return axis?.unrest ?? 0
    },
    get lag() {
      return 1 + (axis ? axis.response.delay + axis.response.smoothing : 0)
    },
    async prepare() {
      axis ??= await measure()
    },
    forget: () => (axis = undefined),
    heading: () => new Vector3(-Math.sin(yaw()), 0, -Math.cos(yaw())),
    toward(direction) {
      const error = wrap(yawOf(direction) - yaw())
      axis?.observe(run.frame, yaw())
      const rest = wrap(error - (axis?.coming ?? 0))
      const way = Math.abs(rest) < 0.6 * grain() ? 0 : Math.sign(rest * (axis?.gain ?? 1))
      hold(way === 0 ? undefined : way > 0 ? keys.turnLeft : keys.turnRight)
      axis?.sent(way)
      return Math.abs(error)
    },
    release: () => hold(undefined),
  }
}
