// Plays the room through Chromium's own input pipeline, with none of the harness. It is given the route.
import type { Page } from 'playwright-core'

const RADIANS_A_PIXEL = 0.0022
const WALK_SPEED = 3.4

/** Runs in the page. Chance is seeded. Frames come when asked for, and draw nothing: software GL would take minutes. */
function takeOverFrames(fps) {
  let callbacks = []
  let now = 0
  window.requestAnimationFrame = (callback) => callbacks.push(callback)
  window.runFrames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      const due = callbacks
      callbacks = []
      now += 1000 / fps
      for (const callback of due) callback(now)
    }
  }
  let seed = fps
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647
  window.untrusted = []
  for (const type of ['keydown', 'mousedown', 'mousemove', 'wheel']) {
    addEventListener(type, (event) => event.isTrusted || window.untrusted.push(type), true)
  }
  for (const call of ['drawElements', 'drawArrays', 'clear']) WebGL2RenderingContext.prototype[call] = () => {}
}

// A string, so that Vitest does not rewrite the imports.
const WATCH = `(async () => {
  await import('/src/main.js')
  const [{ scene }, { body }, { gaze }, { onEvery }] = await Promise.all(
    ['stage', 'player/body', 'player/view', 'events'].map((name) => import('/src/' + name + '.js')),
  )
  window.room = { scene, body, gaze, events: [] }
  onEvery((event) => room.events.push(event.type))
})()`

export async function openRoom(page: Page, url: string, fps: number) {
  await page.addInitScript(takeOverFrames, fps)
  await page.goto(url)
  await page.evaluate(WATCH)

  const cursor = { x: 0, y: 0 }
  const wait = (seconds) => page.evaluate((count) => window.runFrames(count), Math.max(1, Math.round(seconds * fps)))

  const positionOf = (name) => page.evaluate((id) => room.scene.getObjectByName(id).position.toArray(), name)

  async function turn(yaw, pitch) {
    cursor.x -= Math.round(Math.atan2(Math.sin(yaw), Math.cos(yaw)) / RADIANS_A_PIXEL)
    cursor.y -= Math.round(pitch / RADIANS_A_PIXEL)
    await page.mouse.move(cursor.x, cursor.y)
    await wait(0)
  }

  /** Over the shoulder the line of sight moves as the body turns, so this takes a few corrections. */
  async function aim(target, above = 0) {
    const [x, y, z] = typeof target === 'string' ? await positionOf(target) : target
    for (let pass = 0; pass < 5; pass++) {
      const { from, yaw, pitch } = await page.evaluate(() => ({ ...room.body, from: { ...room.gaze.origin } }))
      const rise = Math.atan2(y + above - from.y, Math.hypot(x - from.x, z - from.z)) - pitch
      const swing = Math.atan2(from.x - x, from.z - z) - yaw
      if (Math.hypot(rise, Math.sin(swing / 2) * 2) < 0.005) return
      await turn(swing, rise)
    }
  }

  async function press(key, { hold = 0, thenWait = 1 } = {}) {
    await (key === 'MouseLeft' ? page.mouse.down() : page.keyboard.down(key))
    await wait(hold)
    await (key === 'MouseLeft' ? page.mouse.up() : page.keyboard.up(key))
    await wait(thenWait)
  }

  async function walk(...route) {
    for (const [x, z] of route) {
      const { feet, yaw } = await page.evaluate(() => room.body)
      await turn(Math.atan2(feet.x - x, feet.z - z) - yaw, 0)
      await press('w', { hold: Math.hypot(x - feet.x, z - feet.z) / WALK_SPEED, thenWait: 0 })
    }
  }

  async function start() {
    await wait(3)
    const { x, y, width, height } = await page.locator('#play').boundingBox()
    Object.assign(cursor, { x: Math.round(x + width / 2), y: Math.round(y + height / 2) })
    await page.mouse.click(cursor.x, cursor.y)
    await page.waitForFunction(() => room.events.includes('play'), undefined, { polling: 20 })
    await wait(0.1)
  }

  const happened = (type) => page.evaluate((wanted) => room.events.includes(wanted), type)

  return { start, wait, aim, press, walk, happened, positionOf }
}
