import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { allowanceForLoad, allowanceForLog, entrySource } from '../../src/cli/init/allowances.ts'
import { GAME, gameProject, pageWith } from '../synthetic/cli/runner.ts'

const BLEMISHES = `
new Audio("it's.mp3?t=" + Math.random())
for (let n = 0; n < 30; n++) new Image().src = \`tiles/\${n}.png\`
fetch('save.json')
console.error('*/ \\'\\n\\u2028 \${process.exit()}')
let frames = 0
addEventListener('keydown', () => frames++ || setTimeout(() => console.error('Late by', Math.random(), 'ms'), 2900))`

test('init allows each blemish that it meets and no other, and describe lists them', async () => {
  const scripts = '<script src="https://unpkg.com/three/build/three.min.js"></script>'
  const project = gameProject({ 'index.html': pageWith(scripts), 'game.js': GAME + BLEMISHES })
  const init = await project.cli('init')
  const described = await project.cli('describe')
  for (const { code, output } of [init, described]) {
    expect(output).toMatch(/it.{1,2}s\.mp3[^]*tiles[^]*failed to load \/save\.json/)
    expect(output).toContain('console.error')
    expect(output).not.toContain('three.min.js')
    expect(code).toBe(0)
  }
  const source = project.read('playthroughs/first.playthrough.js')
  expect(source).toContain(String.raw`    /^\/tiles\/\d+\.png$/,`)
  expect(source).toContain(`    // This sound fails to load: 404 Not Found\n    '/it\\'s.mp3',`)
  expect(source).toContain('Late by')
  expect(source).not.toContain('save.json')

  const played = await project.vitest(['--project', 'playthrough'], { PLAYTHROUGH_SEED: '7' })
  expect(played.output.match(/! did not load \/save\.json: 404/g)).toHaveLength(1)
  expect(played.code).toBe(0)
  const swept = await project.cli('sweep', '--seeds', '2', '--workers', '1')
  expect(swept.output.match(/! did not load \/save\.json: 404/g)).toHaveLength(1)
  expect(swept.code).toBe(0)

  project.write('game.js', `${GAME + BLEMISHES}\nnew Image().src = 'tiles/roof.png'`)
  expect((await project.play()).tests[0].message).toContain('/tiles/roof.png failed to load')
})

test('for a CDN script that npm has, init gives the command and no entry', async () => {
  const scripts = '<script src="https://unpkg.com/lantern-kit@1.2.3/index.js"></script>'
  const project = gameProject({ 'index.html': pageWith(scripts), 'game.js': `LanternKit.light()\n${GAME}` })
  const command = 'npm install --save-dev lantern-kit@1.2.3'
  expect(await project.cli('init')).toMatchObject({ code: 1, output: expect.stringContaining(command) })
  project.write('game.js', GAME)
  expect(await project.cli('init')).toMatchObject({ code: 0, output: expect.stringContaining(command) })
  expect(project.read('playthroughs/first.playthrough.js')).not.toContain('allowErrors')
})

const allows = (entry, text) => (typeof entry === 'string' ? text.includes(entry) : entry.test(text))
const uuid = (digit: string) => [8, 4, 4, 4, 12].map((length) => digit.repeat(length)).join('-')

test.for([
  ['', '', 'anything'],
  ['Error', 'Error', 'Error: no floor'],
  ['stuck at -1.5e-7 in room2', 'stuck at 40 in room2', 'stuck at 40 in room3'],
  [`lost ${uuid('a')}`, `lost ${uuid('1')}`, 'lost it'],
  [`${'x '.repeat(50)}${uuid('a')}`, `${'x '.repeat(50)}${uuid('b')}`, 'x '],
  ['Oops\n    at f (a.js:1:2)', 'Oops\n    at f (a.js:9:2)', 'Other Oops'],
  ['a/[b]\\\n\u2028\ud83d', 'a/[b]\\\n\u2028\ud83d', 'a/b'],
])('the entry for %j allows its like, and nothing else', ([text, like, other]) => {
  const allowance = allowanceForLog({ method: 'error', text })
  const written = runInNewContext(Buffer.from(entrySource(allowance)).toString())
  expect([text, like, other].map((one) => allows(written, one))).toEqual([true, true, false])
})

test('the entry for a path with no ending allows nothing under it', () => {
  const { entry } = allowanceForLoad({ name: '/?v=1', file: 'image', reason: '' })
  expect(['/', '/a.png'].map((name) => allows(entry, name))).toEqual([true, false])
})
