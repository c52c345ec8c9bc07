import { spray } from '../effects.js'
import { emit } from '../events.js'
import { setLitres } from '../items/items.js'
import { idsOf } from '../things.js'
import { begin, isBusy } from './activity.js'
import { hands } from './hands.js'
import { isDown, wasPressed } from './input.js'
import { pointAhead, sight } from './view.js'

const REACH = 2.6
const GULP = 0.5
/** Water leaves in splashes, for as long as the key is held. */
const SPLASH = { litres: 0.5, seconds: 0.1, impact: 0 }
const DROPS = 0x4fb3e8

function fill(vessel) {
  const hit = sight(REACH)
  if (hit?.thing?.kind !== 'tap') return
  spray(hit.point, DROPS, { speed: 0.6 })
  begin('fill', { seconds: 0.8 }, () => {
    setLitres(vessel, vessel.entry.holds)
    emit('fill', idsOf(vessel))
  })
}

function drink(vessel) {
  begin('drink', { seconds: 0.9 }, () => {
    setLitres(vessel, vessel.litres - GULP)
    emit('drink', idsOf(vessel))
  })
}

function pour(vessel) {
  begin('pour', SPLASH, () => {
    const hit = sight(REACH)
    spray(hit?.point ?? pointAhead(1), DROPS, { count: 20, speed: 1, size: 0.06 })
    setLitres(vessel, vessel.litres - SPLASH.litres)
    hit?.thing?.soak?.(SPLASH.litres)
    if (vessel.litres === 0) emit('empty', idsOf(vessel))
  })
}

export function updateWater() {
  const vessel = hands.item
  if (!vessel?.entry.holds || isBusy()) return
  if (wasPressed('KeyC')) fill(vessel)
  else if (vessel.litres > 0 && wasPressed('KeyF')) drink(vessel)
  else if (vessel.litres > 0 && (wasPressed('KeyV') || isDown('KeyV'))) pour(vessel)
}
