import { on } from './events.js'
import { updateEffects } from './effects.js'
import { updateBell } from './fixtures/bell.js'
import { raiseBuilding } from './fixtures/building.js'
import { updateCabinet } from './fixtures/cabinet.js'
import { updateDoor } from './fixtures/door.js'
import { updateFire } from './fixtures/fire.js'
import { updateKey } from './fixtures/key.js'
import { updateItems } from './items/items.js'
import { updateBurning } from './items/reactions.js'
import { isLoading, updateLoading } from './loading.js'
import { stepPhysics } from './physics.js'
import { updateActivity } from './player/activity.js'
import { updateAvatar } from './player/avatar.js'
import { updateBody } from './player/body.js'
import { updateGrenades } from './player/grenade.js'
import { updateHands } from './player/hands.js'
import { endInputFrame, isCaptured } from './player/input.js'
import { updateToolbelt } from './player/toolbelt.js'
import { updateView } from './player/view.js'
import { updateWater } from './player/water.js'
import { rebuild } from './rebuild.js'
import { camera, renderer, scene } from './stage.js'
import { updateTasks } from './tasks.js'
import { updateHud } from './ui/hud.js'
import { updateScreens } from './ui/screens.js'

/** A longer frame slows the game down, so that nothing passes through a wall. */
const LONGEST_FRAME = 0.1

const PLAY = [
  updateBody,
  updateView,
  updateActivity,
  updateToolbelt,
  updateHands,
  updateWater,
  updateCabinet,
  updateGrenades,
  stepPhysics,
  updateItems,
  updateBurning,
  updateFire,
  updateBell,
  updateKey,
  updateDoor,
  updateEffects,
  updateAvatar,
  updateTasks,
  updateHud,
]

raiseBuilding()
on('restart', rebuild)
rebuild()

let previous
renderer.setAnimationLoop((now) => {
  const dt = Math.min((now - (previous ?? now)) / 1000, LONGEST_FRAME)
  previous = now

  if (isLoading()) updateLoading(dt)
  else if (isCaptured() && dt > 0) for (const update of PLAY) update(dt)

  endInputFrame()
  updateScreens()
  renderer.render(scene, camera)
})
