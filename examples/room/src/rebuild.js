import { oneOf } from './chance.js'
import { emit } from './events.js'
import { addButton } from './fixtures/button.js'
import { resetCabinet } from './fixtures/cabinet.js'
import { resetDoor } from './fixtures/door.js'
import { lightFire } from './fixtures/fire.js'
import { hideKeyIn } from './fixtures/key.js'
import { resetPanels } from './fixtures/panels.js'
import { layOutPage } from './fixtures/test-table.js'
import { items, removeItem, spawnItem } from './items/items.js'
import { load } from './loading.js'
import { stepPhysics } from './physics.js'
import { updateAvatar } from './player/avatar.js'
import { resetBody } from './player/body.js'
import { clearGrenades } from './player/grenade.js'
import { emptyHands } from './player/hands.js'
import { resetToolbelt } from './player/toolbelt.js'
import { updateView } from './player/view.js'
import { resetTasks } from './tasks.js'

const CRATES = { crate_1: [5.3, 0, -4.1], crate_2: [5.2, 0, -2.9], crate_3: [5.3, 0, -1.7] }
const SHELVED = {
  bucket: [-5.65, 0.85, 2.2],
  mug: [-5.6, 0.85, 2.8],
  ball: [-5.65, 0.85, 3.4],
  bottle: [-5.7, 1.65, 2.3],
  book: [-5.7, 1.65, 2.8],
  vase: [-5.7, 1.65, 3.3],
}

function clear() {
  emptyHands()
  clearGrenades()
  for (const item of items) removeItem(item)
}

/** Starts the game afresh. Where the fire burns, which panel is lit and which crate has the key are left to chance. */
export function rebuild() {
  load([
    clear,
    resetTasks,
    resetToolbelt,
    resetBody,
    resetCabinet,
    resetDoor,
    resetPanels,
    lightFire,
    ...Object.keys(SHELVED).map((id) => () => spawnItem(id, id, SHELVED[id])),
    ...Object.keys(CRATES).map((name) => () => spawnItem('crate', name, CRATES[name])),
    () => hideKeyIn(oneOf(Object.keys(CRATES))),
    ...layOutPage(0),
    // Rays and casts see a collider only after a step.
    () => stepPhysics(1 / 60),
    updateView,
    () => updateAvatar(0),
    () => emit('rebuilt'),
  ])
}

addButton('rebuild_button', 0xd9534f, [-5.94, 1.5, 4.5], rebuild)
