import { expect, test } from 'vitest'
import { makeSite, modulePage, resultOf } from './sites.ts'

test.each([
  `location.href = 'next.html?level=2'`,
  `window.location = 'next.html?level=2'`,
  `location.replace('next.html?level=2')`,
  `open('next.html?level=2', '_self')`,
])('%s opens that page', async (code) => {
  const files = {
    'index.html': `<script>setTimeout(() => { ${code} }, 50)</script>`,
    'next.html': '<script>result = location.search</script>',
  }
  expect(await resultOf(files)).toBe('?level=2')
})

test('IndexedDB outlasts a reload, and not a boot', async () => {
  const site = makeSite({
    'index.html': modulePage(`
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
      const opening = indexedDB.open('saves', 1)
      opening.onupgradeneeded = () => opening.result.createObjectStore('slots')
      const slots = (await done(opening)).transaction('slots', 'readwrite').objectStore('slots')
      const visits = ((await done(slots.get('a')))?.visits ?? 0) + 1
      await done(slots.put({ visits }, 'a'))
      window.result = visits`),
  })
  const game = await site.open()
  await game.reload()
  expect(game.window.result).toBe(2)
  await game.close()
  expect(await site.result()).toBe(1)
})
