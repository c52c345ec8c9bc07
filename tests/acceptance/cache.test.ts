import fs from 'node:fs'
import { join } from 'node:path'
import { cachedDataVersionTag } from 'node:v8'
import { expect, test } from 'vitest'
import { makeSite, modulePage } from '../synthetic/site/sites.ts'
import { mineProject } from '../synthetic/sweep/mine.ts'

test('a cache on disk that is stale, corrupt or cannot be written changes nothing', async () => {
  const project = mineProject()
  const cache = join(project.root, 'node_modules/.cache/vitest-playthrough')
  const entries = () =>
    ['code', 'pages'].flatMap((kind) => fs.readdirSync(join(cache, kind)).map((name) => join(cache, kind, name)))
  async function play() {
    const { code, output } = await project.vitest(['--project', 'playthrough'])
    return { code, hash: /hash (\S+)/.exec(output)?.[1] }
  }

  const cold = await play()
  expect(cold).toMatchObject({ code: 0, hash: expect.stringMatching(/^g1-/) })
  // The package, three's two files and the page.
  expect(entries().length).toBeGreaterThanOrEqual(4)

  // V8 would take the old code for a text of the same length.
  const chunks = join(project.root, 'node_modules/vitest-playthrough/dist/chunks')
  const scripts = fs.readdirSync(chunks).flatMap((name) => (name.endsWith('.script.js') ? join(chunks, name) : []))
  const script = scripts.find((file) => fs.readFileSync(file, 'utf8').includes('`g1-${'))
  const text = fs.readFileSync(script, 'utf8')
  fs.writeFileSync(script, text.replace('`g1-${', '`G1-${'))
  expect(await play()).toEqual({ ...cold, hash: cold.hash.replace('g1', 'G1') })
  fs.writeFileSync(script, text)

  for (const file of entries()) fs.writeFileSync(file, fs.readFileSync(file).fill(0xcc, 64))
  expect(await play()).toEqual(cold)

  fs.rmSync(cache, { recursive: true })
  fs.writeFileSync(cache, '')
  expect(await play()).toEqual(cold)
})

test("a closed game leaves V8's flags as it found them", async () => {
  const before = cachedDataVersionTag()
  const game = await makeSite({ 'index.html': modulePage('') }).open()
  expect(cachedDataVersionTag()).not.toBe(before)
  await game.close()
  expect(cachedDataVersionTag()).toBe(before)
})
