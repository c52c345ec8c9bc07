import { isBusy, takeOrders } from './orders.js'
import { camera, renderer, scene } from './stage.js'
import { advanceTime } from './time.js'
import { drawPanel } from './ui/panel.js'
import { showTitle } from './ui/screens.js'
import { showRoom, updateWorld } from './world.js'

const LONGEST_FRAME = 0.1

showRoom()
showTitle()
takeOrders()

let previous
renderer.setAnimationLoop((now) => {
  const dt = Math.min((now - (previous ?? now)) / 1000, LONGEST_FRAME)
  previous = now
  advanceTime(dt)
  updateWorld(dt)
  drawPanel()
  const busy = String(isBusy())
  if (document.body.getAttribute('aria-busy') !== busy) document.body.setAttribute('aria-busy', busy)
  renderer.render(scene, camera)
})
