import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { launchChromium, serve } from './chromium.ts'
import { openRoom } from './room-player.ts'

let browser, server
beforeAll(async () => {
  server = await serve(fileURLToPath(new URL('../../examples/room', import.meta.url)))
  browser = await launchChromium()
})
afterAll(() => Promise.all([browser?.close(), server?.close()]))

// Clear of the planter, the cabinet and every place where the fire may be.
const SHELF = [-4.2, 2.6]
const ROUND_THE_PLANTER = [
  [-1.8, 0.8],
  [0.6, 0.8],
  [0.6, -0.8],
  [2.8, -0.8],
  [3, 2],
]
const TAP = [4.6, 3.2]
const CROSSING = [2.8, -0.8]

async function drinkAndDouse({ aim, press, walk, happened, positionOf }) {
  await walk(SHELF)
  await aim('bucket')
  await press('e')
  await walk(...ROUND_THE_PLANTER, TAP)
  await aim('tap', 0.2)
  await press('c')
  await press('f')
  expect(await happened('drink')).toBe(true)

  const [x] = await positionOf('fire')
  for (let trip = 0; trip < 2 && !(await happened('extinguish')); trip++) {
    const stand = x < 0 ? [0.8, -0.8] : [3, -0.8]
    await aim('tap', 0.2)
    await press('c')
    await walk([3, 2], CROSSING, stand)
    await aim('fire', 0.6)
    await press('v', { hold: 2 })
    await walk(CROSSING, [3, 2], TAP)
  }
  expect(await happened('extinguish')).toBe(true)
}

async function ringAndShoot({ aim, press, walk, happened }, page) {
  await walk([3, 2], CROSSING, [0.4, -0.9], [0.4, -2])
  await aim('bell', -0.15)
  await press('g')
  expect(await happened('ring')).toBe(true)

  await press('5')
  for (let shot = 0; shot < 3; shot++) {
    await walk([-2, -2])
    await aim(
      await page.evaluate(() => room.scene.getObjectsByProperty('isMesh', true).find((mesh) => mesh.userData.lit).name),
    )
    await press('MouseLeft')
  }
  expect(await happened('panels_cleared')).toBe(true)
}

async function findKeyAndLeave({ aim, press, walk, happened, positionOf }) {
  await walk([-2, -3.4], [3.4, -3.4])
  for (const crate of ['crate_1', 'crate_2', 'crate_3']) {
    if (await happened('reveal')) break
    await walk([4.2, (await positionOf(crate))[2]])
    await aim(crate)
    await press('k')
  }
  await aim('key')
  await press('e')
  await walk([3.5, -3.6])
  await aim([3.5, 1.4, -5.2])
  await press('1')
  await press('MouseLeft')
  expect(await happened('locked')).toBe(true)
  await press('0')
  await press('MouseLeft', { thenWait: 1.5 })
  await walk([3.5, -8])
}

test.each([
  { view: 'first', locale: 'en-GB', fps: 60, ending: 'Fresh air at last' },
  { view: 'third', locale: 'pt-BR', fps: 30, ending: 'Enfim, ar fresco' },
])(
  'the room is won by trusted input in $view person, in $locale, at $fps fps',
  async ({ view, locale, fps, ending }) => {
    const page = await browser.newPage({ viewport: { width: 640, height: 400 }, locale })
    const errors = []
    page.on('pageerror', (error) => errors.push(error))
    const player = await openRoom(page, `${server.url}?view=${view}`, fps)

    await player.start()
    await drinkAndDouse(player)
    await ringAndShoot(player, page)
    await findKeyAndLeave(player)
    await page.waitForFunction(() => !document.pointerLockElement, undefined, { polling: 50 })
    await player.wait(0)

    expect(await page.locator('#ending').isVisible()).toBe(true)
    expect(await page.textContent('#ending h1')).toBe(ending)
    expect(await page.evaluate(() => window.untrusted)).toEqual([])
    expect(errors).toEqual([])
    await page.close()
  },
)
