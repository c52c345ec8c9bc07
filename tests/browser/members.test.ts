import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { launchChromium, serve } from './chromium.ts'

/** The list of docs/page.md, as an owner and a pattern for each name in it. */
function documented() {
  const doc = readFileSync(new URL('../../docs/page.md', import.meta.url), 'utf8')
  const rows = doc.split('## What Chromium has and the page lacks')[1].matchAll(/^- (?:\*\*.+?\*\*|`(.+?)`): (.+)$/gm)
  return [...rows].flatMap(([, owner = 'window', names]) =>
    [...names.matchAll(/`(.+?)`/g)].map(([, name]) => ({
      owner,
      name,
      pattern: new RegExp(`^${name.replaceAll('*', '.*')}$`),
    })),
  )
}

test("each of Chromium's globals and members is on the page, or listed as lacking", async () => {
  const [browser, server] = await Promise.all([launchChromium(), serve(import.meta.dirname)])
  onTestFinished(() => Promise.all([browser.close(), server.close()]))
  const tab = await browser.newPage()
  await tab.goto(`${server.url}members/index.html`)
  const members = await (await tab.waitForFunction('window.listMembers?.()')).jsonValue()

  const { game } = await boot({ page: 'tests/browser/members/index.html', ready: () => true })
  const lacking = members.filter(([owner, name]) => game.window.lacks(owner, name))
  const entries = documented()
  const covers = (entry, [owner, name]) => [owner, '*'].includes(entry.owner) && entry.pattern.test(name)

  expect(members.length).toBeGreaterThan(2000)
  const unlisted = lacking.filter((member) => !entries.some((entry) => covers(entry, member)))
  expect.soft(unlisted.map((member) => member.join('.')).join(' '), 'lacking, and not listed').toBe('')
  // A newer Node has some of the language's own.
  const stale = entries.filter((entry) => !lacking.some((member) => covers(entry, member)))
  const isOfLanguage = ({ owner, name }) => /^[A-Z][a-z]|^JSON/.test(owner) || /^(Float16Array|Temporal)$/.test(name)
  expect(
    stale.filter((entry) => !isOfLanguage(entry)).map(({ name }) => name),
    'listed, and not lacking',
  ).toEqual([])
})
