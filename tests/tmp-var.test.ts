import { test } from 'vitest'
import fs from 'node:fs'
import { resultOf } from './synthetic/site/sites.ts'
test('v', async () => { const d='/tmp/site-var/out/1-page.html/'; const out = {}
for (const f of fs.readdirSync(d,{recursive:true}).filter(f=>/\.html$/i.test(f) && !f.includes('empty'))) { const r = await resultOf({[f]: fs.readFileSync(d+f)}, {page:f}).then(JSON.stringify, e=>e.message.slice(0,200)); (out[r] ??= []).push(f.split('/')[0]) }
process.stdout.write(Object.entries(out).map(e=>e.join(' <= ')).join('\n')) }, 300000)
