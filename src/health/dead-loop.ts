import type { Input } from '../drivers/controls.ts'
import { finalFailure } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { seconds } from '../text/wording.ts'
import { moveKeyFinder } from './body.ts'
import { isCanvasCovered, watchForNews, whyCanvasIsUnseen } from './canvas.ts'
import type { HealthCheck } from './check.ts'

/** In seconds: how long a player goes on holding a key after the game has ended under it. */
const REACTION = 0.5
/** In seconds: reading the page's text at every key press would slow a run of many. */
const READ_EVERY = 1
/** A game that has drawn on this share of its ticks, and on a few at least, draws all the time and not on demand. */
const STEADY = { share: 0.3, ticks: 4 }

/**
 * A game that shows its canvas draws again when the player tries to move. It may stop for a pause, if it goes on later,
 * and for an ending. An action notices a stopped loop by itself, so this is for the raw drivers.
 */
export const deadLoop: HealthCheck = (run) => {
  const findKey = moveKeyFinder(run)
  const latestFrame = frameWatch(run)
  let hold: { began: number; isJudged: boolean } | undefined
  let news: { readAt: number; has: () => boolean } | undefined
  let unanswered: { key: Input; tick: number } | undefined

  run.events.on('leave', () => (hold = news = unanswered = undefined))
  run.events.on('tick', () => {
    const latest = latestFrame()
    if (unanswered && latest >= unanswered.tick) unanswered = undefined
    const key = run.activity?.isInWorld || !run.page.renders.view ? undefined : findKey()
    if (key === undefined) {
      hold = undefined
      return
    }
    hold ??= { began: run.frame, isJudged: false }
    if (latest === run.frame) {
      hold.isJudged = false
      if (hold.began === run.frame && !(news && run.time - news.readAt < READ_EVERY))
        news = { readAt: run.time, has: watchForNews(run) }
      return
    }

    const stoppedUnderIt = latest >= hold.began
    if (unanswered || hold.isJudged || (stoppedUnderIt && run.frame - latest < REACTION * run.fps)) return
    hold.isJudged = true
    const isEnding = stoppedUnderIt && news?.has()
    if (!isEnding && !whyCanvasIsUnseen(run) && !isCanvasCovered(run)) unanswered = { key, tick: run.frame }
  })

  return {
    atEnd() {
      if (!unanswered) return
      const [last, held] = [latestFrame(), unanswered.tick].map((tick) => seconds(tick / run.fps))
      throw finalFailure('dead-loop', `the frame loop has died: its last frame was at ${last}`, {
        details: [`${unanswered.key} was held at ${held}, with the canvas showing, and no frame followed.`],
      })
    },
  }
}

/**
 * Makes the function, to be called on each tick, that gives the latest tick on which the game had a frame. Where it
 * draws all the time, only drawing counts: another loop, such as a HUD's, may outlive the game's.
 */
function frameWatch(run: Run): () => number {
  let count = 0
  let drawn = { first: 0, last: 0, ticks: 0 }
  run.events.on('leave', () => {
    count = 0
    drawn = { first: 0, last: 0, ticks: 0 }
  })
  return () => {
    const { renders } = run.page
    if (renders.count !== count) {
      count = renders.count
      if (drawn.ticks++ === 0) drawn.first = run.frame
      drawn.last = run.frame
    }
    const isSteady = drawn.ticks >= Math.max(STEADY.ticks, STEADY.share * (drawn.last - drawn.first))
    return isSteady ? drawn.last : run.lastLiveFrame
  }
}
