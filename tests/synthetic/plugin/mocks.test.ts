import { expect, test } from 'vitest'
import { bellProject, PAGE } from '../beats/bell.ts'
import { configWith } from '../vitest-run.ts'

const MOCK = `import { vi } from 'vitest'; vi.mock('/rules.js', () => ({ lives: 9 }));`
const beats = `({ beat }) => beat('rings', { achieves: rung(1) }, ring)`

const SCRIPTS = {
  'playthroughs/mocked.playthrough.js': `${MOCK} playthrough('mocked', bell, ${beats})`,
  'playthroughs/late.playthrough.js': `import { vi } from 'vitest'; vi.mock('../late.js')
    playthrough('late', bell, ({ beat }) => beat('loads it later', { achieves: ({ game }) => 'isLate' in game.window }, ring))`,
  'mocks.test.js': `import { afterEach, vi } from 'vitest'
    let mocked
    const mock = (path) => vi.doMock((mocked = path), () => ({ lives: 9 }))
    afterEach(() => vi.doUnmock(mocked))
    for (const path of ['./rules.js', './classic.js', 'dual', './unused.js', 'node:fs']) {
      test(path, async () => { mock(path); await boot(bell) })
    }
    test('twice', async () => {
      await (await boot(bell)).game.close()
      mock('./rules.js')
      await boot(bell)
    })
    test('start', async () => {
      mock('./rules.js')
      const { game } = await boot({ start: () => import('./rules.js'), ready: () => true })
      expect(game.handle.lives).toBe(9)
    })`,
}

const FILES = {
  'vitest.config.ts': configWith('', `test: { setupFiles: ['pinned.js'] }`),
  // The page's modules are asked for together, and their calls must still be told apart.
  'pinned.js': 'Math.random = () => 0.5',
  'index.html': `${PAGE}<script src="classic.js"></script><script type="module" src="game.js"></script>`,
  'game.js': `import './rules.js'; import 'dual'
    onkeyup = () => import('./late.js').catch(() => {})`,
  'rules.js': 'export const lives = 3',
  'late.js': 'window.isLate = true',
  'classic.js': '',
  'unused.js': '',
  'node_modules/dual/package.json':
    '{ "type": "module", "exports": { "browser": "./web.js", "default": "./node.js" } }',
  'node_modules/dual/web.js': 'export {}',
  'node_modules/dual/node.js': 'export {}',
}

test('a mock of what the page loads is an error, and any other mock works', async () => {
  const { tests } = await bellProject(SCRIPTS, FILES).vitest(['--project', '*'])
  const verdicts = tests.map(({ suite, title, status, message }) => [
    suite ? `${suite} ${title}` : title,
    /vi\.mock\(.*\) has no effect on the game: the page loads (\S+)/.exec(message)?.[1] ?? (message || status),
  ])
  expect(Object.fromEntries(verdicts)).toEqual({
    'mocked boots': '"rules.js"',
    'mocked rings': 'skipped',
    'late boots': 'passed',
    'late loads it later': '"late.js"',
    './rules.js': '"rules.js"',
    './classic.js': '"classic.js"',
    dual: '"dual"',
    './unused.js': 'passed',
    'node:fs': 'passed',
    twice: '"rules.js"',
    start: 'passed',
  })
})
