import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { PAGE, PLAY } from '../beats/bell.ts'
import { configWith, makeProject, VITEST } from '../vitest-run.ts'

const playing = (definition, before = '') => `import { playthrough } from 'vitest-playthrough'
  ${before}
  playthrough('plays', ${definition}, () => {})`
const pageOf = (script) => `<link rel=stylesheet href=style.css><script type="module" src="${script}"></script>`

/** Prints the names of the files that `vitest related` would run, for each of its arguments in turn. */
const ASK = `import { basename, resolve } from 'node:path'
  import { createVitest } from 'vitest/node'
  const vitest = await createVitest('test', { root: process.env.ROOT, watch: false, project: ['*'] })
  const answers = {}
  for (const file of process.argv.slice(2)) {
    vitest.config.related = [resolve(file)]
    const chosen = await vitest.getRelevantTestSpecifications()
    answers[file] = chosen.map(({ moduleId }) => basename(moduleId).split('.')[0]).sort().join(' ')
  }
  console.log(JSON.stringify(answers))
  await vitest.close()`

async function expectRelated(project, wanted, ROOT = '.') {
  project.write('node_modules/ask.mjs', ASK)
  const args = ['node_modules/ask.mjs', ...Object.keys(wanted)]
  const { code, stdout, output } = await project.run(process.execPath, args, { ROOT })
  expect(code, output).toBe(0)
  expect(JSON.parse(stdout)).toEqual(wanted)
}

test('among many games, a file plays those that can load it', async () => {
  const files = {
    'vite.config.js': `export default {
      base: './',
      resolve: { alias: { sky: '/games/cave/sky.js' } },
      build: { rollupOptions: { input: { barn: 'games/barn/index.html', shed: 'games/shed/index.html' } } },
    }`,
    'index.html': '<a href="games/barn/index.html">barn</a> <a href="games/shed/">shed</a>',
    'games/barn/index.html': pageOf('main.js'),
    'games/barn/main.js': `import '../../shared/props'; fetch('story/' + chapter + '.md'); url.split('/').join('.')`,
    'games/barn/style.css': 'body { background: url(../loft/hay.png) }',
    'games/shed/index.html': pageOf('main.js'),
    'games/shed/main.js': 'new Worker(`/games/pond/${name}.js`)',
    'shared/props.ts': `fetch('/arcade/games/yard/crate.glb')`,
    ...Object.fromEntries(
      ['cave', 'loft', 'pond', 'yard', 'mill', 'well'].map((name) => [`games/${name}/index.html`, '']),
    ),
    'playthroughs/barn.playthrough.js': playing(
      '{ page: `${barn.page}&fog` }',
      "import './steps.js'; const barn = { page: `games/barn/index.html?level=${2}` }",
    ),
    'playthroughs/steps.js': '',
    'playthroughs/shed.playthrough.js': playing('shed', `import { shed } from '../tests/games.js'`),
    'tests/games.js': `export { boot } from 'vitest-playthrough'; export const shed = { page: 'games/shed/' }`,
    'tests/boots.test.js': `import { boot, shed } from './games.js'`,
    'tests/sum.test.js': `import '../shared/sum.js'`,
    'shared/sum.js': '',
  }
  const project = makeProject({ files })
  symlinkSync('../well', join(project.root, 'games/shed/water'))
  await expectRelated(project, {
    'games/barn/index.html': 'barn',
    'games/barn/main.js': 'barn',
    'games/barn/deleted/level.json': 'barn',
    'games/barn/story/1.md': 'barn',
    'games/shed/main.js': 'boots shed',
    'games/loft/hay.png': 'barn',
    'games/yard/crate.glb': 'barn',
    'games/pond/ripples.js': 'boots shed',
    'games/well/bucket.glb': 'boots shed',
    'games/cave/sky.js': 'barn boots shed',
    'games/mill/main.js': '',
    'games/gone/main.js': 'barn boots shed',
    'shared/sum.js': 'barn boots shed sum',
    'public/levels/1.json': 'barn boots shed',
    'vite.config.js': expect.stringContaining('barn boots shed'),
    '.env': expect.stringContaining('barn boots shed'),
    'package-lock.json': 'barn boots shed',
    'playthroughs/steps.js': 'barn',
    'playthroughs/shed.playthrough.js': 'shed',
    'tests/sum.test.js': 'sum',
    'README.md': '',
    'games/barn/README.md': '',
    '.github/workflows/ci.yml': '',
    '.playthrough/barn-plays-seed-1-60fps-0123456789.html': '',
  })
})

test('where the page is not known from the text, or is a build, any game’s file plays it', async () => {
  const files = {
    'src/index.html': pageOf('main.js'),
    'dist/index.html': pageOf('main.js'),
    'site/index.html': pageOf('/assets/index-B3xk9Qw1.js'),
    'index.html': pageOf('main.js'),
    'main.js': `import './test/level.js'; import.meta.glob('./enemies/*.spec.js')`,
    'lib/start.js': '',
    'playthroughs/root.playthrough.js': playing(`{ page: 'index.html' }`),
    'playthroughs/built.playthrough.js': playing(`{ page: 'dist/index.html' }`),
    'playthroughs/hashed.playthrough.js': playing(`{ page: 'site/index.html' }`),
    'playthroughs/computed.playthrough.js': playing(`{ page }`, 'const page = process.env.PAGE'),
    'playthroughs/start.playthrough.js': playing(`{ start: () => import('../lib/start.js') }`),
    'playthroughs/local/content.playthrough.js': playing(`{ page: 'index.html', content: { dir: 'retail' } }`),
  }
  const all = 'built computed content hashed root start'
  await expectRelated(makeProject({ files }), {
    'src/main.js': all,
    'retail/en/index.html': all,
    'test/level.js': all,
    'enemies/bat.spec.js': all,
    'docs/design.md': '',
    'playthroughs/root.playthrough.js': 'root',
  })
})

test('in a monorepo, a package outside the root plays the games that depend on it', async () => {
  const files = {
    'game/package.json': '{ "type": "module", "scripts": { "build": "node ../atlas/pack.js" } }',
    'game/vitest.config.js': configWith(),
    'game/index.html': pageOf('main.js'),
    'game/main.js': `import '@us/engine/loop'`,
    'game/playthroughs/game.playthrough.js': playing(`{ page: 'index.html' }`),
    'engine/package.json': '{ "dependencies": { "maths": "*" } }',
    'maths/package.json': '{}',
    'atlas/package.json': '{}',
    'server/package.json': '{}',
    'game/node_modules/@us/.keep': '',
  }
  const project = makeProject({ files })
  symlinkSync(join(project.root, 'engine'), join(project.root, 'game/node_modules/@us/engine'))
  symlinkSync(join(project.root, 'maths'), join(project.root, 'node_modules/maths'))
  const wanted = { 'engine/src/loop.js': 'game', 'maths/a.js': 'game', 'atlas/sky.png': 'game', 'server/main.js': '' }
  await expectRelated(project, { ...wanted, 'art/sky.png': 'game' }, 'game')
})

test('--changed plays a game whose file was moved away, and in watch mode one that it left out at first', async () => {
  const names = ['barn', 'loft', 'shed']
  const project = makeProject({})
  for (const name of names) {
    project.write(`${name}/index.html`, PAGE)
    project.write(`${name}/level.json`, `"${name}"`)
    project.write(
      `playthroughs/${name}.playthrough.js`,
      `import { playthrough } from 'vitest-playthrough'
      playthrough('${name}', { page: '${name}/index.html', ready: () => true }, ({ beat }) => {
        beat('rings in the ${name}', { achieves: ({ game }) => game.text('#rings') === '1' }, ({ game }) => game.keyboard.press('KeyB'))
      })`,
    )
  }
  const git = (...args) => execFileSync('git', args, { cwd: project.root, stdio: 'ignore' })
  project.write('.gitignore', 'node_modules')
  git('init')
  git('add', '.')
  git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-m', 'All')
  git('mv', 'barn/level.json', 'loft/moved.json')

  const { printed } = project.start(process.execPath, [VITEST, '--watch', '--changed', ...PLAY], { NO_COLOR: '1' })
  const played = () => printed.output.match(/(?<=✓ rings in the )\w+/g)?.sort()
  await vi.waitFor(() => expect(printed.output).toContain('Waiting for file changes'), 60_000)
  expect(played()).toEqual(['barn', 'loft'])
  project.write('shed/level.json', '2')
  await vi.waitFor(() => expect(played()).toEqual(names), 60_000)
})
