import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { adventure, ID } from '../../../playthroughs/adventure.game.ts'
import { REPO } from '../vitest-run.ts'
import { SEEDS } from './adventure-seeds.ts'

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
