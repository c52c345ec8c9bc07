import { mkdir, writeFile } from 'node:fs/promises'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { contactSheet } from 'vitest-playthrough/audits'
import { readPng } from '../../synthetic/world/scenes.ts'
import { launchChromium, serve } from '../chromium.ts'

const viewport = { width: 480, height: 270 }
const BLOCK = 30

let browser, server
const tiles = []
beforeAll(async () => {
  server = await serve(process.cwd())
  browser = await launchChromium()
})
afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()])
  await mkdir('.playthrough', { recursive: true })
  if (tiles.length > 0) await writeFile('.playthrough/beside-chromium.png', await contactSheet(tiles, { columns: 2 }))
})

async function screenshot(path) {
  const tab = await browser.newPage({ viewport })
  await tab.goto(server.url + path)
  await tab.addStyleTag({ content: 'div { display: none }' })
  await tab.waitForSelector('canvas')
  await tab.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))
  const png = await tab.screenshot()
  await tab.close()
  return png
}

/** The mean red, green and blue of each block: what is left of a picture when one squints. */
function squint(png) {
  const { width, height, data } = readPng(png)
  const means = new Float64Array((width / BLOCK) * (height / BLOCK) * 3)
  for (let pixel = 0; pixel < width * height; pixel++) {
    const block = Math.floor(pixel / width / BLOCK) * (width / BLOCK) + Math.floor((pixel % width) / BLOCK)
    for (let i = 0; i < 3; i++) means[block * 3 + i] += data[pixel * 4 + i] / BLOCK ** 2
  }
  return means
}

test.each([
  ['the dungeon', 'examples/dungeon/index.html?seed=1'],
  ['a yard of skinned, batched, mirrored and textured things', 'tests/browser/picture/yard.html'],
])('our picture of %s shows the place that Chromium shows', async (_, page) => {
  const theirs = await screenshot(page)
  const { game } = await boot({ page, viewport })
  const ours = await game.picture(viewport)
  tiles.push({ label: 'Chromium', png: theirs }, { label: 'game.picture()', png: ours })

  const expected = squint(theirs)
  expect(Math.max(...expected) - Math.min(...expected)).toBeGreaterThan(60)
  expect(Math.max(...squint(ours).map((value, i) => Math.abs(value - expected[i])))).toBeLessThan(16)
})
