import type { Browser } from 'playwright-core'
import { createClickCounter } from '../../../src/page/input/mouse/clicks.ts'

const BUTTONS = { MouseLeft: [0, 1, 'left'], MouseMiddle: [1, 4, 'middle'], MouseRight: [2, 2, 'right'] } as const
const MODIFIERS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 }
const DESKTOP = { viewport: { width: 1280, height: 720 } }
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }

/** A Chromium tab that takes the steps of tests/cases as trusted input. `html` stands in for what is served at `url`. */
export async function openTab(browser: Browser, url: string, html?: string, device: object = DESKTOP) {
  const page = await browser.newPage({ ...device, locale: 'en-US', timezoneId: 'UTC' })
  const errors: Error[] = []
  page.on('pageerror', (error) => errors.push(error))
  const session = await page.context().newCDPSession(page)
  if (html) await page.route(url, (route) => route.fulfill({ contentType: 'text/html', body: html }))
  await page.goto(url, { waitUntil: 'commit' })

  /** Playwright's own `evaluate` would count as a gesture. */
  async function evaluate(expression: string) {
    const reply = await session.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description)
    return reply.result.value
  }
  const frames = (count: number) =>
    evaluate(`(async () => { for (let i = 0; i < ${count}; i++) await new Promise(requestAnimationFrame) })()`)
  const until = (expression: string) =>
    evaluate(`(async () => { while (!(${expression})) await new Promise((resolve) => setTimeout(resolve, 5)) })()`)

  const keys = new Set<string>()
  const mouse = { x: 640, y: 360, buttons: 0, clickCount: 0 }
  // The protocol leaves the count to its caller. Here no time passes between clicks.
  const countClick = createClickCounter({ now: 0 })

  function send(type, details = {}) {
    const down = Object.entries(MODIFIERS).filter(([name]) => [...keys].some((code) => code.startsWith(name)))
    const modifiers = down.reduce((sum, [, bit]) => sum + bit, 0)
    return session.send('Input.dispatchMouseEvent', {
      type,
      ...mouse,
      modifiers,
      force: mouse.buttons ? 0.5 : 0,
      ...details,
    })
  }

  function moveTo(x: number, y: number) {
    Object.assign(mouse, { x, y })
    const button = Object.values(BUTTONS).find(([, bit]) => mouse.buttons & bit)?.[2] ?? 'none'
    return send('mouseMoved', { button, clickCount: 0 })
  }

  function change(name: string, type: 'mousePressed' | 'mouseReleased') {
    const [index, bit, button] = BUTTONS[name]
    mouse.buttons ^= bit
    if (type === 'mousePressed') mouse.clickCount = countClick(index, mouse)
    return send(type, { button })
  }

  const fingers = new Map<number, { id: number; x: number; y: number }>()
  function touch(type: 'touchStart' | 'touchMove', [id, x, y]: number[]) {
    fingers.set(id, { id, x, y })
    return session.send('Input.dispatchTouchEvent', { type, touchPoints: [...fingers.values()] })
  }

  const actions = {
    touchDown: (place) => touch('touchStart', place),
    touchMove: (place) => touch('touchMove', place),
    async touchUp(id) {
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [fingers.get(id)!] })
      fingers.delete(id)
    },
    wait: (milliseconds) => page.waitForTimeout(milliseconds),
    tick: frames,
    until,
    down: (code) => page.keyboard.down(code).then(() => keys.add(code)),
    up: (code) => page.keyboard.up(code).then(() => keys.delete(code)),
    press: (code) => page.keyboard.press(code),
    type: (text) => page.keyboard.type(text),
    moveTo: ([x, y]) => moveTo(x, y),
    moveBy: ([dx, dy]) => moveTo(mouse.x + dx, mouse.y + dy),
    mouseDown: (name) => change(name, 'mousePressed'),
    mouseUp: (name) => change(name, 'mouseReleased'),
    wheel: (deltaY) => send('mouseWheel', { deltaX: 0, deltaY, clickCount: 0 }),
    async click(selector) {
      const element = `document.querySelector(${JSON.stringify(selector)})`
      const { x, y, width, height } = await evaluate(`${element}.getBoundingClientRect().toJSON()`)
      await moveTo(Math.floor(x + width / 2), Math.floor(y + height / 2))
      await change('MouseLeft', 'mousePressed')
      await change('MouseLeft', 'mouseReleased')
    },
  }

  return {
    errors,
    evaluate,
    async perform(step: object) {
      const [[action, argument]] = Object.entries(step)
      await actions[action](argument)
      if (action !== 'tick' && action !== 'until') await frames(1)
    },
    close: () => page.context().close(),
  }
}
