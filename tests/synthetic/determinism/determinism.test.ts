import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { alone, play } from './play-fair.ts'

test('each beat leaves a hash of its own', async () => {
  expect(new Set((await alone()).map((line) => line.split(': ')[1])).size).toBe(5)
})

test('after other boots in its file, one of which changed what three and the page share', async () => {
  const script = `
    import { test } from 'vitest'
    import { boot } from 'vitest-playthrough'
    visit('other', { ...fair, seed: 2, fps: 30, locale: 'de' })
    test('meddles', async () => {
      const { game } = await boot(fair)
      game.scene.constructor.DEFAULT_UP.set(0, 0, 1)
      game.window.localStorage.setItem('visited', 'yes')
      game.window.HTMLElement.prototype.requestPointerLock = () => {}
      game.keyboard.down('KeyW')
      await game.tick(7)
    })
    visit('fair')
    visit('again')`
  const { hashes, read } = await play({ script })
  expect(hashes).toEqual(await alone())
  expect(JSON.parse(read('again.json')).hashes).toEqual(hashes)
  expect(JSON.parse(read('other.json')).hashes[0]).not.toBe(hashes[0])
})

test('with slow file reads', async () => {
  const { hashes, read } = await play({ env: { NODE_OPTIONS: '--require ./slow-reads.cjs' } })
  for (const file of ['stalls.json', 'gravel.png', 'bell.glb']) expect(read('slowed.txt')).toContain(file)
  expect(hashes).toEqual(await alone())
})

test('with pictures on, both for a trace and in the beats', async () => {
  const { hashes, read, root } = await play({ env: { PLAYTHROUGH_TRACE: 'on', PICTURES: 'on' } })
  const trace = readdirSync(join(root, '.playthrough')).find((name) => name.endsWith('.html'))
  expect(read(`.playthrough/${trace}`).match(/<img alt="" src/g).length).toBeGreaterThan(3)
  expect(hashes).toEqual(await alone())
})
