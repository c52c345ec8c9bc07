import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { launchChromium, serve } from './chromium.ts'
import { openTab } from './input/trusted.ts'

const folder = fileURLToPath(new URL('../cases', import.meta.url))
let browser, server

beforeAll(async () => {
  ;[browser, server] = await Promise.all([launchChromium(), serve(folder)])
})
afterAll(() => Promise.all([browser?.close(), server?.close()]))

for (const name of readdirSync(folder).sort()) {
  const file = join(folder, name, 'case.json')
  if (!existsSync(file)) continue
  const { steps, expected } = JSON.parse(readFileSync(file, 'utf8'))

  test(`Chromium gives what ${name} expects`, async () => {
    const html = readFileSync(join(folder, name, 'index.html'), 'utf8')
    // Vite ignores an import map, so a page that has one is served as written.
    const tab = await openTab(
      browser,
      `${server.url}${name}/index.html`,
      html.includes('"importmap"') ? html : undefined,
    )
    onTestFinished(tab.close)
    for (const step of steps) await tab.perform(step)

    expect(JSON.parse(await tab.evaluate('JSON.stringify(window.result)'))).toEqual(expected)
  })
}
