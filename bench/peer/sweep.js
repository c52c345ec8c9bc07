// Many runs in a warm browser. Each worker keeps its tab, and with it its process and three's compiled code.
import { FRAMES_A_MOVE, movesFor, report } from '../game/moves.js'
import { launch, serveGame } from './browser.js'
import { addHands, outcome, playAll, takeOver } from './in-page.js'

const [runs, workers] = process.argv.slice(2, 4).map(Number)
const isolated = process.argv.includes('--isolated')
const moves = movesFor(Number(process.env.BENCH_SECONDS))
const [url, browser] = await Promise.all([serveGame(), launch({ draws: false })])

async function openTab() {
  const page = await browser.newPage()
  await page.addInitScript(`(${String(takeOver)})(); (${String(addHands)})()`)
  return page
}

/** An isolated run has a context of its own, as each test of Playwright's runner does. */
async function playOnce(tab) {
  const page = isolated ? await openTab() : tab
  await page.goto(url)
  const given = JSON.stringify({ moves, framesAMove: FRAMES_A_MOVE })
  const { frames } = await page.evaluate(`(${String(playAll)})(${given}); (${String(outcome)})()`)
  if (frames !== moves.length * FRAMES_A_MOVE) throw new Error(`A run played ${frames} frames.`)
  if (isolated) await page.close()
}

const tabs = await Promise.all(Array.from({ length: workers }, openTab))
for (let warming = 0; warming < 3; warming++) await Promise.all(tabs.map(playOnce))

let left = runs
const began = performance.now()
await Promise.all(
  tabs.map(async (tab) => {
    while (left-- > 0) await playOnce(tab)
  }),
)
report({ loop: performance.now() - began })
await browser.close()
