import { resize as resizeTo } from '../drivers/browser.ts'
import type { Run } from '../drivers/run.ts'
import type { Account, Strike } from './disturbance.ts'

/** It grows both ways, and more across, so that all that a healthy game showed is still on the screen. */
const GROWTH = { width: 1.4, height: 1.25 }

export const resize: Strike = {
  story: 'the window was resized',
  cause:
    "the mouse is mapped to the world by a size that is out of date. Measure the canvas at each event, and on resize set the renderer's size " +
    "and the camera's aspect, and call updateProjectionMatrix.",
  comesEarly: true,
  strike(run) {
    const { width, height } = run.page.options.viewport
    return resizeTo(run, Math.round(width * GROWTH.width), Math.round(height * GROWTH.height))
  },
  watch: notePlaces,
}

/** A walkthrough that has pixels written into it is right for one size of window only. */
function notePlaces(run: Run, account: Account) {
  const places: string[][] = (account.places = [])
  run.events.on('beatStart', () => places.push([]))
  run.events.on('input', (record) => {
    const isRaw = !run.isInInterlude && !/^(player\.|game\.aim)/.test(run.activity?.call ?? '')
    if (isRaw && record.type !== 'stick' && 'x' in record) places.at(-1)?.push(`${record.x} ${record.y}`)
  })
}
