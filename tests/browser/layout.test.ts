import { readdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { launchChromium, serve } from './chromium.ts'
import { differences, survey } from './layout/survey.ts'

const folder = fileURLToPath(new URL('layout', import.meta.url))
let browser, server, tab

beforeAll(async () => {
  ;[browser, server] = await Promise.all([launchChromium(), serve(folder)])
  tab = await browser.newPage({ viewport: { width: 1280, height: 720 } })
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
