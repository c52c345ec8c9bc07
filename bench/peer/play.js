// Plays the game once with Playwright, in the way that the first argument names.
import { FRAMES_A_MOVE, movesFor, report } from '../game/moves.js'
import { launch, serveGame } from './browser.js'
import { addHands, outcome, playAll, takeOver } from './in-page.js'

const [way] = process.argv.slice(2)
const seconds = Number(process.env.BENCH_SECONDS)
const moves = movesFor(seconds)

const WAYS = {
  inside: (page) => page.evaluate(playAll, { moves, framesAMove: FRAMES_A_MOVE }),

  /** The input rides along with the frame, so that a frame is one round trip. */
  async stepping(page) {
    for (const { key, dx } of moves) {
      await page.evaluate(`send('mousemove', { movementX: ${dx} }); send('keydown', { code: '${key}' }); step()`)
      for (let frame = 2; frame < FRAMES_A_MOVE; frame++) await page.evaluate('step()')
      await page.evaluate(`step(); send('keyup', { code: '${key}' })`)
    }
  },

  async 'real-time'(page) {
    await page.keyboard.down('KeyW')
    await page.waitForTimeout(seconds * 1000)
  },
}

const draws = way === 'real-time'
const [url, browser] = await Promise.all([serveGame(), launch({ draws })])
const page = await browser.newPage()
await page.addInitScript(draws ? addHands : `(${String(takeOver)})(); (${String(addHands)})()`)
await page.goto(url)
if (draws) await page.waitForFunction('world.frames > 2')
const before = draws ? (await page.evaluate(outcome)).frames : 0

const began = performance.now()
await WAYS[way](page)
const { frames, end } = await page.evaluate(outcome)
report({ loop: performance.now() - began, frames: frames - before, end })
await browser.close()
