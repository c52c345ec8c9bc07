import { spray } from '../effects.js'
import { emit } from '../events.js'
import { strike } from '../items/reactions.js'
import { progress } from '../tasks.js'
import { begin, isBusy, stopActivity } from './activity.js'
import { isCooking, pullPin } from './grenade.js'
import { hands } from './hands.js'
import { isDown, mouse, wasPressed } from './input.js'
import { KICK, TOOLS } from './tools.js'
import { gaze, sight } from './view.js'

const SPARKS = { shot: 0xffe9a0, fire: 0xff8c2a }

export const toolbelt = { tool: TOOLS[0] }
export const owns = (tool) => tool.id !== 'key' || progress.done.has('key')
export const digitOf = (tool) => (TOOLS.indexOf(tool) + 1) % 10

export function resetToolbelt() {
  toolbelt.tool = TOOLS[0]
  stopActivity()
}

function chosenTool() {
  const owned = TOOLS.filter(owns)
  const byWheel = owned.at((owned.indexOf(toolbelt.tool) + mouse.notches) % owned.length)
  return owned.find((tool) => wasPressed(`Digit${digitOf(tool)}`)) ?? byWheel
}

function draw(tool) {
  toolbelt.tool = tool
  begin('draw', { seconds: tool.draw }, () => emit('equip', { itemId: tool.id }))
}

/** A blow meets whatever is under the crosshair when it lands, not what was there at the press. */
function land({ id, reach, trial, force }) {
  const hit = sight(reach)
  if (!trial) return hit?.thing?.use?.(id)
  if (!hit) return
  spray(hit.point, SPARKS[trial] ?? 0xffffff)
  if (hit.thing) strike(hit.thing, { trial, force, direction: gaze.direction })
}

function use(tool) {
  if (hands.item) emit('hands_full')
  else if (tool.id === 'grenade') pullPin()
  else begin('use', tool, () => land(tool))
}

export function updateToolbelt() {
  if (isCooking()) return
  const tool = chosenTool()
  if (tool !== toolbelt.tool) draw(tool)
  if (isBusy()) return
  if (wasPressed('KeyK')) begin('kick', KICK, () => land(KICK))
  else if (wasPressed('MouseLeft') || (tool.automatic && !hands.item && isDown('MouseLeft'))) use(tool)
}
