import { test } from 'vitest'
import fs from 'node:fs'
import { launchChromium, serve } from './browser/chromium.ts'
test('fill', async () => {
  const [b, s] = await Promise.all([launchChromium(), serve('tests/cases')])
  for (const n of fs.readdirSync('tests/cases')) {
    const f = `tests/cases/${n}/case.json`
    if (!fs.existsSync(f)) continue
    const c = JSON.parse(fs.readFileSync(f, 'utf8')); if (c.expected !== null) continue
    const got = new Set()
    for (let i=0;i<3;i++){ const p = await b.newPage(); p.on('pageerror', e => console.log(n, e))
    await p.goto(s.url + n + '/index.html'); await p.waitForFunction('window.result', null, {timeout:8000}); got.add(await p.evaluate('JSON.stringify(result)')); await p.close() }
    console.log(n, got)
    c.expected = JSON.parse([...got][0]); fs.writeFileSync(f, JSON.stringify(c, null, 2))
  }
  await b.close(); await s.close()
})
