import { liftKeys, loseContext } from '../drivers/browser.ts'
import { finalFailure } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { isCanvasCovered } from '../health/canvas.ts'
import type { Strike } from './disturbance.ts'

/** A game that has drawn on this share of its ticks, and on so many, draws all the time and not on demand. */
const STEADY = { share: 0.95, ticks: 10 }
const PATIENCE = '3s'

/** As when the graphics driver restarts, or a laptop changes to its other GPU. */
export const contextLoss: Strike = {
  story: 'the WebGL context was lost',
  cause:
    'what the game stops on webglcontextlost, it must start again on webglcontextrestored. ' +
    "three's WebGLRenderer restores itself, and its WebGPURenderer has to be made anew.",
  comesEarly: true,
  takesHandsOff: true,
  strike: (run, stay) =>
    loseContext(run, () => {
      liftKeys(run)
      return stay('1s')
    }),
  watch: pictureComesBack,
}

/** A game whose rules run on behind a dead canvas could still be played to its end, by a player who needs no eyes. */
function pictureComesBack(run: Run) {
  let [count, ticks, drawn] = [0, 0, 0]
  run.events.on('tick', () => {
    ticks++
    if (run.page.renders.count !== count) drawn++
    count = run.page.renders.count
  })
  return async () => {
    if (drawn < Math.max(STEADY.ticks, STEADY.share * ticks)) return
    const isOver = () => run.page.renders.count !== count || run.isGoalMet?.() || isCanvasCovered(run)
    count = run.page.renders.count
    if (await run.until(isOver, { atMost: PATIENCE })) return
    throw finalFailure('no-picture', 'the game never drew again')
  }
}
