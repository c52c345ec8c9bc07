import { expect, onTestFinished, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { launchChromium, serve } from './chromium.ts'

test('each call of calls.txt throws, rejects or returns as in Chromium', async () => {
  const [browser, server] = await Promise.all([launchChromium(), serve(import.meta.dirname)])
  onTestFinished(() => Promise.all([browser.close(), server.close()]))
  const tab = await browser.newPage()
  await tab.goto(`${server.url}refusals/index.html`)
  const expected = await (await tab.waitForFunction('window.result')).jsonValue()

  const { game } = await boot({ page: 'tests/browser/refusals/index.html', ready: () => true, allowErrors: [/./] })
  await game.tickUntil(() => game.window.result)
  const differences = Object.entries(expected)
    .filter(([call, outcome]) => game.window.result[call] !== (call.startsWith('!') ? 'returns' : outcome))
    .map(([call, outcome]) => `${call} ${String(outcome)} in Chromium, and ${game.window.result[call]} here`)

  expect(Object.keys(expected).length).toBeGreaterThan(500)
  expect(differences).toEqual([])
})
