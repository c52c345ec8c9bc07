import { expect, test } from 'vitest'
import { open } from './page.ts'

async function openLocked() {
  const page = await open()
  async function request() {
    const outcome = page
      .$('canvas')
      .requestPointerLock()
      .then(
        () => 'granted',
        (error) => error.name,
      )
    await page.game.tick()
    return outcome
  }
  page.game.mouse.moveTo(100, 200)
  await page.game.mouse.click()
  expect(await request()).toBe('granted')
  return { ...page, request }
}

test('the cursor stands still under the lock, and is there again afterwards', async () => {
  const { game, document, hear } = await openLocked()
  const moves = hear('mousemove', ({ clientX, movementX }) => [clientX, movementX])
  game.mouse.moveBy(5000, 0)
  await game.tick()
  document.exitPointerLock()
  game.mouse.moveBy(7, 0)
  await game.tick()
  expect(moves).toEqual([
    [100, 5000],
    [107, 7],
  ])
})

test('Escape ends the lock unseen by the page, and the next must wait', async () => {
  const { game, document, hear, request } = await openLocked()
  const heard = hear('keydown keyup pointerlockchange')
  await game.keyboard.press('Escape')
  expect([heard, document.pointerLockElement]).toEqual([['pointerlockchange'], null])
  expect(await request()).toBe('SecurityError')
  await game.tick('1.25s')
  expect(await request()).toBe('granted')
})

test('a game that ended the lock itself needs no gesture for the next, and one that the player left does', async () => {
  const { game, document, request } = await openLocked()
  document.exitPointerLock()
  await game.tick('6s')
  expect(await request()).toBe('granted')
  await game.keyboard.press('Escape')
  await game.tick('2s')
  expect(await request()).toBe('NotAllowedError')
})

test('fullscreen needs a gesture and spends it, and Escape ends it', async () => {
  const { game, window, document, hear, $ } = await open()
  const heard = hear('fullscreenchange fullscreenerror keydown')
  const refusal = $('canvas')
    .requestFullscreen()
    .catch((error) => error.name)
  await game.mouse.click()
  void $('canvas').requestFullscreen()
  await game.tick()
  expect(await refusal).toBe('TypeError')
  expect(document.fullscreenElement).toBe($('canvas'))
  expect(window.navigator.userActivation.isActive).toBe(false)
  await game.keyboard.press('Escape')
  expect(document.fullscreenElement).toBe(null)
  expect(heard).toEqual(['fullscreenerror', 'fullscreenchange', 'fullscreenchange'])
})

test('in fullscreen, a game that has locked the keyboard gets Escape', async () => {
  const { game, window, document, hear, $ } = await openLocked()
  const heard = hear('keydown', ({ code }) => code)
  void $('canvas').requestFullscreen()
  await window.navigator.keyboard.lock(['Escape'])
  await game.tick()
  await game.keyboard.press('Escape')
  expect(heard).toEqual(['Escape'])
  expect(document.pointerLockElement).toBe($('canvas'))
})

test('player.click waits until a lock can be granted again', async () => {
  const { game, player, document } = await open('<button onclick="document.body.requestPointerLock()">Resume</button>')
  await player.click('button')
  await game.keyboard.press('Escape')
  expect(document.pointerLockElement).toBe(null)
  await player.click('button')
  await game.tick()
  expect(document.pointerLockElement).toBe(document.body)
})
