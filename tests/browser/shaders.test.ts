import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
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

test.for(['r113', 'r137', 'r160', 'latest'])('Chromium gives what each program expects, in %s', async (version) => {
  const page = await browser.newPage()
  onTestFinished(() => page.close())
  await page.goto(`${server.url}index.html?three=${version}`)
  await page.waitForFunction('window.expected')
  const { outcomes, expected } = await page.evaluate(playAll)
  expect(outcomes).toEqual(expected)
})
