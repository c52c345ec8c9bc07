import { MathUtils } from 'three'
import { emit } from '../events.js'
import { showRoof } from '../rooms/dome.js'
import { tilt } from '../stage.js'
import { achieve, isDone } from '../state.js'
import { tween } from '../time.js'
import { showEnding } from '../ui/screens.js'
import { say } from '../ui/speech.js'

const eased = (share) => MathUtils.smoothstep(share, 0, 1)

export async function openRoof() {
  if (isDone('open_roof')) return say('alreadyOpen')
  emit('cutscene')
  await say('heave')
  await tween(3, (share) => {
    showRoof(eased(share))
    tilt(eased(share))
  })
  await say('sky')
  await tween(1.2, (share) => tilt(1 - eased(share)))
  return achieve('open_roof')
}

export async function watchComet() {
  if (!isDone('fit')) return say('noEyepiece')
  if (!isDone('open_roof')) return say('roofShut')
  await tween(2, (share) => tilt(eased(share)))
  await say('comet')
  showEnding()
  return achieve('end')
}
