import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect } from 'vitest'
import { boot } from 'vitest-playthrough'
import { launchChromium, serve } from '../chromium.ts'
import { openTab, PHONE } from './trusted.ts'

const TAKE = 'JSON.stringify([...heard.splice(0), `state ${JSON.stringify(window.state?.())}`])'
let browser, server

beforeAll(async () => {
  ;[browser, server] = await Promise.all([launchChromium(), serve(fileURLToPath(new URL('.', import.meta.url)))])
})
afterAll(() => Promise.all([browser?.close(), server?.close()]))

async function inChromium(page: string, steps: object[], touch: boolean) {
  const tab = await openTab(browser, server.url + page, undefined, touch ? PHONE : undefined)
  const heard: string[][] = []
  await tab.perform({ until: 'window.heard && document.readyState === "complete"' })
  await tab.perform({ tick: 2 })
  for (const step of steps) {
    await tab.perform(step)
    await tab.perform({ until: '!window.busy' })
    await tab.perform({ tick: 1 })
    heard.push(JSON.parse(await tab.evaluate(TAKE)))
  }
  await tab.close()
  expect(tab.errors).toEqual([])
  return heard
}

async function inOurs(page: string, steps: object[], touch: boolean) {
  // So little game time passes that no key repeats, and clicks in one place always count up.
  await using play = await boot({ page: `tests/browser/input/${page}`, ready: () => true, fps: 1000, touch })
  const { game } = play
  const { keyboard, mouse } = game
  const actions = {
    down: (code) => keyboard.down(code),
    up: (code) => keyboard.up(code),
    press: (code) => [keyboard.down(code), keyboard.up(code)],
    moveTo: ([x, y]) => mouse.moveTo(x, y),
    mouseDown: (button) => mouse.down(button),
    mouseUp: (button) => mouse.up(button),
    wheel: (deltaY) => mouse.wheel(deltaY),
    touchDown: ([finger, x, y]) => game.touch.down(finger, x, y),
    touchMove: ([finger, x, y]) => game.touch.move(finger, x, y),
    touchUp: (finger) => game.touch.up(finger),
    wait: (milliseconds) => game.tick(milliseconds),
  }
  const heard: string[][] = []
  for (const step of steps) {
    const [[action, argument]] = Object.entries(step)
    await actions[action](argument)
    await game.tick(2)
    heard.push(JSON.parse(game.window.eval(TAKE)))
  }
  return heard
}

/** Takes the steps on a page of this folder, in Chromium and here, and expects the same events after each. */
export async function compare(page: string, steps: object[], { touch = false } = {}) {
  const theirs = await inChromium(page, steps, touch)
  const ours = await inOurs(page, steps, touch)
  expect(theirs.flat().length).toBeGreaterThan(steps.length * 2)
  for (const index of steps.keys()) {
    const recent = JSON.stringify(steps.slice(Math.max(index - 5, 0), index + 1))
    expect.soft(ours[index], `step ${index}, the last of ${recent}`).toEqual(theirs[index])
  }
}
