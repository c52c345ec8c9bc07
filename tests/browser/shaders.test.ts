import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { outcomesIn } from '../synthetic/gl/outcomes.ts'
import { launchChromium, serve } from './chromium.ts'

let browser, server

beforeAll(async () => {
  const folder = fileURLToPath(new URL('../synthetic/gl/programs', import.meta.url))
  ;[browser, server] = await Promise.all([launchChromium(), serve(folder)])
})
afterAll(() => Promise.all([browser?.close(), server?.close()]))

function playAll() {
  let isRefused
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const link = Reflect.get(prototype, 'linkProgram')
    prototype.linkProgram = function (program) {
      link.call(this, program)
      isRefused ||= !this.getProgramParameter(program, this.LINK_STATUS)
    }
  }
  const outcomes = {}
  for (const name of Object.keys(window.expected)) {
    isRefused = false
    outcomes[name] = window.play(name) ?? (isRefused ? 'shader' : 'ok')
  }
  return { outcomes, expected: window.expected }
}

async function playInChromium(version) {
  const page = await browser.newPage()
  onTestFinished(() => page.close())
  await page.goto(`${server.url}index.html?three=${version}`)
  await page.waitForFunction('window.expected')
  return page.evaluate(playAll)
}

test.for(['r113', 'r137', 'r160', 'latest'])('Chromium gives what each program expects, in %s', async (version) => {
  const { outcomes, expected } = await playInChromium(version)
  expect(outcomes).toEqual(expected)
})

// Some programs use what these versions lack, so Chromium's outcome stands in for the expected one.
test.for([
  ['r90', ['several draw buffers', 'a path for a texture']],
  ['r100', ['several draw buffers']],
])('in %s, only these programs have another outcome than in Chromium: %j', async ([version, known]) => {
  const inChromium = (await playInChromium(version)).outcomes
  const { outcomes } = await outcomesIn(version)
  expect(Object.keys(outcomes).filter((name) => outcomes[name] !== inChromium[name])).toEqual(known)
})
