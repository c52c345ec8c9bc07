import { readdirSync, readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { PNG } from 'pngjs'
import { expect, onTestFinished, test } from 'vitest'
import { makeProject, REPO, shared } from '../vitest-run.ts'

const GRAVEL = PNG.sync.write(Object.assign(new PNG({ width: 4, height: 4 }), { data: Buffer.alloc(64, 200) }))

async function play({ script = `visit('fair')`, args = [], env = {} } = {}) {
  const project = makeProject({
    copy: { '.': 'tests/synthetic/determinism/fair' },
    files: {
      'gravel.png': GRAVEL,
      'bell.glb': readFileSync(join(REPO, 'examples/room/assets/bell.glb')),
      'playthroughs/fair.playthrough.js': `import { fair, visit } from '../visit.js'\n${script}`,
    },
  })
  const { code, output } = await project.vitest(['--project', 'playthrough', ...args], { TZ: 'UTC', ...env })
  expect(code, output).toBe(0)
  const read = (file) => readFileSync(join(project.root, file), 'utf8')
  return { ...JSON.parse(read('fair.json')), read, root: project.root }
}

/** The hash after each beat when the fair is played alone, on a machine left as it is. */
const alone = shared(async () => (await play()).hashes)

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

test.for([
  { pool: 'threads', isMainThread: false, isInVm: false },
  { pool: 'vmThreads', isMainThread: false, isInVm: true },
  { pool: 'vmForks', isMainThread: true, isInVm: true },
])('in the $pool pool, as in forks', async ({ pool, ...expected }) => {
  const { hashes, machine } = await play({ args: [`--pool=${pool}`] })
  expect(machine).toMatchObject(expected)
  expect(hashes).toEqual(await alone())
})

test('under CPU load, and in another time zone and locale', async () => {
  const expected = await alone()
  for (let core = 0; core < availableParallelism(); core++) {
    const spinner = new Worker('for (;;);', { eval: true })
    onTestFinished(() => spinner.terminate())
  }
  const { hashes, machine } = await play({ env: { TZ: 'Pacific/Chatham', LC_ALL: 'tr_TR.UTF-8' } })
  expect(machine).toMatchObject({ timeZone: 'Pacific/Chatham', locale: 'tr-TR' })
  expect(hashes).toEqual(expected)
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
