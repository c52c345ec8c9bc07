// What a HUD costs a tick, against a tick of the same page in which nothing changes.
import { performance } from 'node:perf_hooks'
import { openHeadlessPage } from '../../src/page/headless.ts'

const BODY = `<style>
    #hud, .label { position: fixed; top: 8px; left: 8px }
    .spin { animation: spin 1s infinite }
    @keyframes spin { to { rotate: 1turn } }
  </style>
  <canvas width="1280" height="720" style="display: block"></canvas>
  <div id="hud"><div>Score <span></span></div><p style="height: 5px"></p>${'<div>A line of <b>text</b></div>'.repeat(8)}</div>`
const LABELS = '<div class="label">Label</div>'.repeat(50)

const write = ({ score }, frame) => (score.textContent = frame)
const resize = ({ bar }, frame) => (bar.style.width = `${frame % 100}%`)
const read = ({ canvas }) => canvas.clientWidth + canvas.getBoundingClientRect().top
const point = ({ page }, frame) => page.layout.elementAt(600 + (frame % 50), 400)
const spin = ({ bar }, frame) => frame === 0 && bar.classList.add('spin')
const move = ({ labels }, frame) =>
  labels.forEach(({ style }) => (style.transform = `translate(${frame % 500}px, 5px)`))

const frames = {
  nothing: [],
  'a spinner turns': [spin],
  'the canvas is measured': [read],
  'the mouse moves': [point],
  'a score is written': [write],
  'a score is written, the mouse moves': [write, point],
  'a score and a bar are written, the canvas is measured': [write, resize, read],
  'a score and a bar are written, the mouse moves': [write, resize, point],
  '50 labels move, the mouse moves': [move, point],
}

/** Microseconds a tick, in the quickest of many short runs. */
async function costOf(steps) {
  const page = await openHeadlessPage({
    url: new URL('http://localhost:5173/'),
    seed: '1',
    fps: 60,
    epoch: 0,
    viewport: { width: 1280, height: 720 },
    locale: 'en-US',
    storage: { local: {}, session: {} },
    routes: {},
    imports: {},
    layout: {},
    onSound() {},
  })
  const { document } = page
  document.body.innerHTML = BODY + (steps.includes(move) ? LABELS : '')
  const [canvas, score, bar] = ['canvas', 'span', 'p'].map((tag) => document.querySelector(tag))
  const parts = { page, canvas, score, bar, labels: [...document.querySelectorAll('.label')] }
  let least = Infinity
  for (let frame = 0; frame < (steps.includes(move) ? 600 : 6000);) {
    const start = performance.now()
    for (const end = frame + 10; frame < end; frame++) {
      for (const step of steps) step(parts, frame)
      await page.tick()
    }
    least = Math.min(least, performance.now() - start)
  }
  await page.close()
  return least * 100
}

await costOf([])
let empty
for (const [name, steps] of Object.entries(frames)) {
  const cost = await costOf(steps)
  empty ??= cost
  console.log(`${name.padEnd(56)}${cost.toFixed(1).padStart(8)} µs${(cost / empty).toFixed(1).padStart(8)}×`)
}
