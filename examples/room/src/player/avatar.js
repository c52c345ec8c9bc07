import { box, group, named, sphere } from '../shapes.js'
import { camera, scene } from '../stage.js'
import { phaseOf } from './activity.js'
import { body } from './body.js'
import { hands } from './hands.js'
import { isDown } from './input.js'
import { makeTool, SKIN } from './tool-models.js'
import { toolbelt } from './toolbelt.js'
import { TOOLS } from './tools.js'
import { THIRD_PERSON } from './view.js'

const SHIRT = 0xe8743f
const TROUSERS = 0x2f4a63

const limb = (width, length, color, at) => group([box([width, length, width], color, [0, -length / 2, 0])], at)

const tools = new Map(TOOLS.map((tool) => [tool, makeTool(tool.id)]))
const wrist = group([...tools.values(), hands.grip])
const legs = [-0.11, 0.11].map((x) => limb(0.17, 0.85, TROUSERS, [x, 0.85, 0]))
const arm = group([box([0.11, 0.11, 0.42], SHIRT, [0, 0, -0.17])], [0.25, 1.25, 0])
const avatar = named(
  'avatar',
  group([
    ...legs,
    arm,
    limb(0.11, 0.58, SHIRT, [-0.26, 1.42, 0]),
    box([0.4, 0.6, 0.24], SHIRT, [0, 1.15, 0]),
    sphere(0.14, SKIN, [0, 1.6, 0]),
    sphere(0.14, 0x4a3020, [0, 1.63, 0.03]),
  ]),
)

/** Where the wrist rests: at the end of the arm, or in first person at the lower right of the view. */
const REST = THIRD_PERSON ? [0, 0, -0.42] : [0.26, -0.24, -0.5]

if (THIRD_PERSON) {
  scene.add(avatar)
  arm.add(wrist)
  hands.grip.position.y = -0.2
} else {
  camera.add(wrist)
  hands.grip.scale.setScalar(0.6)
  for (const tool of tools.values()) tool.traverse((part) => (part.castShadow = false))
}

/** Rises from 0 to 1 and falls back, over the course of an activity. */
const swing = (name) => Math.sin(phaseOf(name) * Math.PI)

let stride = 0

export function updateAvatar(dt) {
  for (const [tool, model] of tools) model.visible = tool === toolbelt.tool && !hands.item

  const lowered = phaseOf('draw') ? 1 - phaseOf('draw') : 0
  const thrust = toolbelt.tool.trial === 'shot' ? -0.04 : 0.18
  wrist.position.set(...REST)
  wrist.position.y += 0.12 * swing('drink') - 0.25 * lowered
  wrist.position.z -= thrust * swing('use') + 0.15 * swing('fill')
  hands.grip.rotation.x = isDown('KeyV') ? -0.9 : 0.9 * swing('drink')

  stride += body.speed * dt * 2.6
  const pace = body.speed ? 0.6 * Math.sin(stride) : 0
  legs[0].rotation.x = -pace
  legs[1].rotation.x = pace + 1.4 * swing('kick')
  arm.rotation.x = Math.min(body.pitch, 0) / 2
  avatar.position.copy(body.feet)
  avatar.rotation.y = body.yaw
}
