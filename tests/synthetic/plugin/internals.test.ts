// tests/package runs this file on Vitest 5 too, so it imports nothing else of the repository.
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { PassThrough } from 'node:stream'
import { fileURLToPath } from 'node:url'
import { expect, inject, onTestFinished, test, TestRunner, vi } from 'vitest'
import { createVitest } from 'vitest/node'
import * as internals from '../../../src/plugin/vitest-internals.ts'

function makeFolder(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'internals-')))
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }))
  const all = { 'a.test.js': "test('a', () => {})", 'b.test.js': "test('b', () => {})", ...files }
  for (const [name, text] of Object.entries(all)) fs.writeFileSync(join(root, name), text)
  return root
}

async function open(root, options = {}, plugins = []) {
  const stdout = new PassThrough({ encoding: 'utf8' })
  const settings = { root, watch: false, globals: true, reporters: [{}], ...options }
  const vitest = await createVitest('test', settings, { plugins }, { stdout, stderr: stdout })
  onTestFinished(() => vitest.close())
  return { vitest, stdout }
}

test("a project's config is told from the root's, and the root project can be had early", async () => {
  const seen = []
  let early
  const probe = (where) => ({
    name: 'probe',
    config: (config) => void seen.push([where, internals.isLoadedAsProject(config)]),
    configureVitest: ({ vitest }) => void (early = internals.rootProjectOf(vitest)),
  })
  const projects = [{ plugins: [probe('project')], test: { name: 'one' } }]
  const { vitest } = await open(makeFolder(), { projects }, [probe('root')])
  expect(seen).toEqual([
    ['root', false],
    ['project', true],
  ])
  expect(early).toBe(vitest.getRootProject())
})

test.for(['vitest.e2e.config.mjs', 'games.config.mjs'])('we know whether %s can be a project', async (name) => {
  const opening = open(makeFolder({ [name]: 'export default {}' }), { projects: [name] })
  const isTaken = await opening.then(Boolean, () => false)
  expect(internals.isProjectConfigName(name)).toBe(isTaken)
})

test('a file can be added to those that are related', async () => {
  const root = makeFolder()
  const { vitest } = await open(root, { related: ['game.js'] })
  const pick = vi.fn(async (leftOut) => leftOut.filter(({ moduleId }) => moduleId.endsWith('b.test.js')))
  internals.extendRelated(vitest, pick)
  const chosen = await vitest.getRelevantTestSpecifications()
  expect(chosen.map(({ moduleId }) => basename(moduleId))).toEqual(['b.test.js'])
  expect(pick.mock.calls[0][1]).toEqual([join(root, 'game.js')])
})

test('merged files can be changed before they are reported, and their listing can be filtered', async () => {
  const root = makeFolder({ 'c.test.js': "test('c', () => {})" })
  const first = await open(root, { reporters: ['blob'], outputFile: 'blobs/1.json', isolate: false, maxWorkers: 1 })
  await first.vitest.start()
  const editor = {
    onInit(vitest) {
      const files = internals.filesToMerge(vitest)
      files.splice(0, Infinity, ...files.filter(({ name }) => name !== 'a.test.js'))
      internals.filterListing(vitest, ({ moduleId }) => !moduleId.endsWith('b.test.js'))
    },
  }
  const { vitest, stdout } = await open(root, { reporters: [editor, 'default'] })
  const { testModules } = await vitest.mergeReports(join(root, 'blobs'))
  expect(testModules).toHaveLength(2)
  expect(stdout.read().match(/\w\.test\.js/g)).toEqual(['c.test.js'])
})

test('a worker knows its file and its mocks', async () => {
  expect(internals.currentTestFile()).toBe(fileURLToPath(import.meta.url))
  const path = '../../../src/plugin/vitest-internals.ts'
  vi.doMock(path, () => ({}))
  expect(await internals.currentMocks()).toMatchObject([
    { raw: path, id: fileURLToPath(new URL(path, import.meta.url)) },
  ])
  vi.doUnmock(path)
  expect(await internals.currentMocks()).toEqual([])
})

test('the runner imports each file through a method of its class', () => {
  expect(TestRunner.prototype.importFile.length).toBe(2)
})

test("a sweep's imitation of a worker is what Vitest reads", () => {
  const real = globalThis.__vitest_worker__
  internals.imitateWorkerState({ level: 3 })
  const imitation = globalThis.__vitest_worker__
  const level = inject('level')
  globalThis.__vitest_worker__ = real
  expect(level).toBe(3)
  expect(Object.keys(real)).toEqual(expect.arrayContaining(Object.keys(imitation)))
})

test('an equality tester can tell a strict match', () => {
  const probe = { probe: true }
  const seen = []
  expect.addEqualityTesters([
    (a, _, testers) => {
      if (a === probe) seen.push(internals.isStrictMatch(testers))
    },
  ])
  expect(probe).toEqual({ probe: true })
  expect(probe).toStrictEqual({ probe: true })
  expect(seen).toEqual([false, true])
})
