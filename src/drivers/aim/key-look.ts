import { Vector3 } from 'three'
import type { Input } from '../controls.ts'
import { bodyOf } from '../locate.ts'
import type { Run } from '../run.ts'
import { wrap, yawOf } from './angles.ts'
import type { Look } from './look.ts'
import { anglesOfView } from './view.ts'

export interface TurnKeys {
  forward: Input
  turnLeft: Input
  turnRight: Input
}

const QUARTER = Math.PI / 2

/** Looking by the turn keys: it is the body that faces the target, wherever the camera is. */
export function keyLook(run: Run, keys: TurnKeys): Look {
  /** From the body's own yaw to the way it faces. Undefined if only the camera turns. */
  let front: number | undefined
  /** Radians a tick under the left key, and the ticks at that rate for which it coasts on. */
  let turning: { rate: number; coast: number } | undefined
  let last = { frame: -1, yaw: 0 }
  let held: Input | undefined

  function yawOfBody() {
    const elements = bodyOf(run).object?.matrixWorld.elements
    // Its X axis stays level whether the model was built with Y up or with Z up.
    return elements ? Math.atan2(-elements[2], elements[0]) : 0
  }
  const yaw = () => (front === undefined ? anglesOfView(run)[0] : wrap(yawOfBody() + front))

  function hold(key: Input | undefined) {
    if (held && held !== key) run.page.devices.up(held)
    if (key) run.page.devices.down(key)
    held = key
  }

  async function holdFor(key: Input, ticks: number, each?: () => void) {
    hold(key)
    try {
      for (let tick = 0; tick < ticks; tick++) {
        await run.step()
        each?.()
      }
    } finally {
      hold(undefined)
    }
  }

  /** Models face along any of their axes. A step forward tells which; failing that, a chase camera does. */
  async function findFront() {
    const from = bodyOf(run).position
    await holdFor(keys.forward, run.ticksIn('60ms'))
    const step = bodyOf(run).position.sub(from).setY(0)
    const way = step.lengthSq() > 1e-12 ? wrap(yawOf(step) - yawOfBody()) : NaN
    const straight = Math.abs(way - QUARTER * Math.round(way / QUARTER)) < 0.1
    return QUARTER * Math.round((straight ? way : wrap(anglesOfView(run)[0] - yawOfBody())) / QUARTER)
  }

  async function measure() {
    const readings = () => [yawOfBody(), anglesOfView(run)[0]]
    const seen = [readings()]
    const ticks = Math.max(3, run.ticksIn('120ms'))
    await holdFor(keys.turnLeft, ticks, () => seen.push(readings()))
    const turn = (of: number, from: number, to: number) => wrap(seen.at(to)![of] - seen.at(from)![of])
    const of = [0, 1].find((each) => Math.abs(turn(each, 0, -1)) > 1e-4)
    // A vehicle turns only while it moves.
    if (of === undefined) return
    const rate = turn(of, ticks >> 1, -1) / (ticks - (ticks >> 1))
    for (let tick = 0; tick < run.fps; tick++) {
      await run.step()
      seen.push(readings())
      if (Math.abs(turn(of, -2, -1)) < Math.abs(rate) / 20) break
    }
    turning = { rate, coast: Math.max(0, turn(of, ticks, -1) / rate) }
    if (of === 0 && bodyOf(run).object !== run.view.camera) front = await findFront()
  }

  return {
    kind: 'turn',
    pitches: false,
    lag: 1,
    get grain() {
      return Math.abs(turning?.rate ?? 0) * (turning && turning.coast > 1 ? 1.5 : 1)
    },
    async prepare() {
      if (!turning) await measure()
    },
    forget: () => (turning = undefined),
    heading: () => new Vector3(-Math.sin(yaw()), 0, -Math.cos(yaw())),
    toward(direction) {
      const { rate, coast } = turning ?? { rate: 0.02, coast: 0 }
      const now = yaw()
      const speed = last.frame === run.frame - 1 ? wrap(now - last.yaw) : 0
      last = { frame: run.frame, yaw: now }
      const error = wrap(yawOf(direction) - now)
      const left = (error - speed * coast) / rate
      hold(Math.abs(left) < 0.6 ? undefined : left > 0 ? keys.turnLeft : keys.turnRight)
      return Math.abs(error)
    },
    release: () => hold(undefined),
  }
}
