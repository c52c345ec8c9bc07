import type { Vector3 } from 'three'
import { coverAt, lensOf } from '../../drivers/aim/view.ts'
import { press } from '../../drivers/devices.ts'
import { bodyOf, type Located } from '../../drivers/locate.ts'
import { TAP } from '../bindings.ts'
import type { Player } from '../player.ts'
import { apart } from '../route/grid.ts'
import { loadRecast } from '../route/recast.ts'
import { pushToward, type Footwork } from './footwork.ts'
import type { Steering } from './steering.ts'
import type { Walker } from './walker.ts'

/** Seconds for which the body may get no nearer: on foot, in jumps, and where it has to turn first. */
const PATIENCE = { walking: 0.5, jumping: 2, turning: 3 }
/** In heights of the body: what counts as nearer, and the drop after which there is no going on. */
const GAIN = 0.03
const PLUNGE = 4
/** The jump key is held for this many seconds, and then let go for a few ticks. */
const JUMP = { held: 0.4, every: 0.5 }
/** In radians: how nearly the body must have turned its back, before it backs. */
const TURNED = 0.2

export interface HeadOptions {
  run?: boolean
  jump?: boolean
  backward?: boolean
}

const KEY_FOR = { run: 'run', jump: 'jump', backward: 'back' }

/** Goes straight at the target, into or over whatever is in the way, until the body is there or gets no nearer. */
export async function headFor(player: Player, target: Located, options: HeadOptions): Promise<void> {
  const { run } = player
  if (player.flier) throw new Error('it is for a body that walks, and this one flies. Use `flyTo`.')
  const { walker } = player
  for (const [option, key] of Object.entries(KEY_FOR)) {
    if (options[option as keyof HeadOptions] && walker.inputs[key] === undefined)
      throw new Error(`\`${option}\` is asked for, but \`controls.move\` has no \`${key}\` key.`)
  }
  run.events.emit('approach', 'walk')
  walker.find()
  walker.terrain.recast = await loadRecast(run)
  try {
    await walker.setOff(Boolean(options.run))
    if (options.run) walker.keys.hold('run', walker.inputs.run)
    await goOn(walker, target, options)
    walker.keys.release()
    for (const last = run.time + PATIENCE.jumping; run.time < last && walker.mover.brake();) await walker.tick()
  } finally {
    walker.release()
  }
  await walker.land()
}

async function goOn(walker: Walker, target: Located, { jump, backward }: HeadOptions) {
  const { run, build, mover, motion } = walker
  const steering = 'steer' in mover ? (mover as Steering) : undefined
  if (!steering) await clickToward(walker, target.position)
  const footwork = backward ? steering?.footwork : undefined
  const patience = PATIENCE[steering?.mustTurn || backward ? 'turning' : jump || !steering ? 'jumping' : 'walking']
  const [began, level] = [run.time, walker.feet.y]
  let nearest = { distance: Infinity, time: began }
  let [highest, stalledFor] = [level, 0]
  while (run.time - nearest.time < patience && stalledFor < PATIENCE.walking + motion.lag) {
    const { feet } = walker
    const isPushing = steering?.pushing ?? run.time > began + PATIENCE.walking
    const isStalled = isPushing && !jump && motion.speed < GAIN * build.height
    stalledFor = isStalled ? stalledFor + 1 / run.fps : 0
    // On a ladder, the way on is up.
    if (feet.y > highest + GAIN * build.height) [highest, nearest.time, stalledFor] = [feet.y, run.time, 0]
    const distance = apart(feet, target.position)
    const isThere = distance < Math.max(build.radius, motion.speed / run.fps)
    if (isThere || walker.teleports.seen.length > 0 || feet.y < level - PLUNGE * build.height) return
    if (distance < nearest.distance - GAIN * build.height) nearest = { distance, time: run.time }
    const direction = target.position.clone().sub(feet).setY(0).normalize()
    if (footwork?.turns) backToward(footwork, direction)
    else steering?.steer({ direction, distance, speed: Infinity, room: build.radius, ends: false })
    if (jump) walker.keys.hold('jump', (run.time - began) % JUMP.every < JUMP.held ? walker.inputs.jump : undefined)
    await walker.tick()
  }
}

function backToward(footwork: Footwork, direction: Vector3) {
  const isTurned = footwork.face(direction.clone().negate()) < TURNED
  footwork.press(isTurned ? pushToward(footwork.pushes(), direction) : undefined, isTurned)
}

/** Where the game walks the body itself, it is asked to go there. */
async function clickToward(walker: Walker, place: Vector3) {
  const { run } = walker
  const from = bodyOf(run).position.clone().setY(place.y)
  const pixels = [1, 0.75, 0.5, 0.25].map((share) => lensOf(run).pixelOf(from.clone().lerp(place, share)))
  const pixel = pixels.find((each) => each && !coverAt(run, each))
  if (!pixel) throw new Error('the way to it is off the screen or covered, so it cannot be clicked')
  run.hands.moveTo(pixel.x, pixel.y)
  await walker.tick()
  await press(run, 'MouseLeft', TAP)
  walker.motion.observe(false)
}
