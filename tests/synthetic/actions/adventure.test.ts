import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { adventure, ID } from '../../../playthroughs/adventure.game.ts'
import { makeProject, REPO } from '../vitest-run.ts'

/** Between them, these take both branches. */
const SEEDS = [2, 6, 7]

const read = (path: string) => readFileSync(join(REPO, path), 'utf8')

const pathsIn = (value: unknown, path = ''): string[] =>
  typeof value === 'object' ? Object.entries(value!).flatMap(([key, each]) => pathsIn(each, `${path}/${key}`)) : [path]

test('both languages have every phrase', () => {
  const [english, italian] = ['en', 'it'].map((tag) => pathsIn(JSON.parse(read(`examples/adventure/lang/${tag}.json`))))
  expect(italian).toEqual(english)
})

test('the seed decides where the key is', async () => {
  const places = new Set()
  for (const seed of SEEDS) {
    await using play = await boot({ ...adventure, seed })
    await play.player.click('#start')
    await play.player.click('#save')
    places.add(JSON.parse(Object.values(play.game.storage())[0]).state.keyIs)
  }
  expect(places).toEqual(new Set(['inWell', 'withMagpie']))
})

test('the cutscene refuses input', async () => {
  const state = { room: ID.dome, at: [2.7, -0.2], bag: [], taken: [], done: [] }
  const storage = { 'night-of-the-comet': JSON.stringify({ version: 1, state }) }
  const { game, player, happened } = await boot({ ...adventure, storage, settled: undefined })
  await player.click('#continue')
  await player.use(ID.crank)
  await game.tickUntil(() => happened({ type: 'cutscene' }))
  const from = game.positionOf()
  await player.use(ID.telescope)
  await game.tickUntil(() => happened({ type: 'open_roof' }))
  expect(game.positionOf()).toEqual(from)
})

test(
  'a copy in Italian is played to its end, on both branches and at each frame rate',
  { timeout: 300_000 },
  async () => {
    const project = makeProject({
      copy: { 'content/it': 'examples/adventure' },
      files: {
        'content/it/index.html': read('examples/adventure/index.html').replace('<html lang="en">', '<html lang="it">'),
        'playthroughs/adventure.game.ts': read('playthroughs/adventure.game.ts'),
        'playthroughs/adventure.script.ts': read('playthroughs/adventure.script.ts'),
        'playthroughs/copy.playthrough.ts': `
        import { playthrough } from 'vitest-playthrough'
        import { adventure } from './adventure.game.ts'
        import { seeTheComet } from './adventure.script.ts'
        for (const [i, seed] of ${JSON.stringify(SEEDS)}.entries()) {
          const fps = [144, 60, 30][i]
          playthrough('seed ' + seed, { ...adventure, page: 'index.html', content: { dir: 'content' }, seed, fps }, (script) => {
            script.always('is in Italian', ({ game }) => game.text('#save') === 'Salva')
            seeTheComet(script)
          })
        }`,
      },
    })
    const { code, tests } = await project.vitest(['--project', 'playthrough'])
    expect(tests.filter(({ status }) => status !== 'passed')).toEqual([])
    expect(tests.filter(({ title }) => title === 'sees the comet')).toHaveLength(3)
    expect(code).toBe(0)
  },
)
