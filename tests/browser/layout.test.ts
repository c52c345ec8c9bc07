import { readdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { open } from '../synthetic/layout/page.ts'
import { launchChromium, serve } from './chromium.ts'
import { createRandomPages } from './layout/random.ts'
import { differences, survey } from './layout/survey.ts'

const folder = fileURLToPath(new URL('layout', import.meta.url))
let browser, server, tab

beforeAll(async () => {
  ;[browser, server] = await Promise.all([launchChromium(), serve(folder)])
  tab = await browser.newPage({ viewport: { width: 1280, height: 720 } })
  // What `monospace` means depends on the fonts that a machine happens to have.
  const devtools = await tab.context().newCDPSession(tab)
  await devtools.send('Page.enable')
  await devtools.send('Page.setFontFamilies', { fontFamilies: { fixed: 'Courier New' } })
})
afterAll(() => Promise.all([browser?.close(), server?.close()]))

async function surveyOurs(page) {
  const { game } = await boot({ page: `tests/browser/layout/${page}`, ready: () => true })
  const ours = JSON.parse(game.window.eval(survey()))
  await game.close()
  return ours
}

for (const [kind, tolerance] of [
  ['exact', 0.1],
  ['text', 3],
]) {
  test.for(readdirSync(`${folder}/${kind}`))(`%s has Chromium’s boxes and hits, to ${tolerance} px`, async (name) => {
    await tab.goto(`${server.url}${kind}/${name}`)
    const theirs = JSON.parse(await tab.evaluate(survey(Math.ceil(tolerance) + 1)))

    expect(differences(await surveyOurs(`${kind}/${name}`), theirs, tolerance)).toEqual([])
  })
}

test.for(readdirSync(`${folder}/results`))('%s sees what it sees in Chromium', async (name) => {
  await tab.goto(`${server.url}results/${name}`)
  const theirs = await (await tab.waitForFunction('JSON.stringify(window.result)')).jsonValue()
  const { game } = await boot({ page: `tests/browser/layout/results/${name}`, ready: (game) => game.window.result })

  expect(JSON.parse(JSON.stringify(game.window.result))).toEqual(JSON.parse(theirs))
})

/** The seeds whose page is not laid out as in Chromium, and why. A seed that is mended leaves the list. */
const UNLIKE_CHROMIUM = {
  26: 'the baseline of an inline flex box that scrolls is not kept inside the box',
  155: 'the empty part of a line that overflows its block is not hit',
  251: "a grid's width is not worked out again for a picture whose height is a share of its row",
  297: 'the empty part of a line that overflows its block is not hit',
}

test('300 random pages have Chromium’s boxes and hits, but for the known few', { timeout: 300_000 }, async () => {
  await tab.setContent('<!doctype html><body style="margin: 0">')
  const { game } = await open('')
  const found = {}
  for (let seed = 0; seed < 300; seed++) {
    const code = `document.body.innerHTML = ${JSON.stringify(createRandomPages(seed).page())}; ${survey(1, 4)}`
    const [first] = differences(JSON.parse(game.window.eval(code)), JSON.parse(await tab.evaluate(code)), 0.1)
    if (first) found[seed] = first
  }

  expect(Object.keys(found), JSON.stringify(found, null, 2)).toEqual(Object.keys(UNLIKE_CHROMIUM))
})
