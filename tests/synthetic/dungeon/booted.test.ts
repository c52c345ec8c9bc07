import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { findFloating, findGaps, sceneHash } from 'vitest-playthrough/audits'
import { readPng } from '../world/scenes.ts'
import { build } from './checks.ts'

const page = 'examples/dungeon/index.html'

test('the page builds the same scene as the generator does alone', async () => {
  const { game } = await boot({ page: `${page}?sheet=curves&theme=mine&state=worn&seed=1` })
  const { scene } = await build({ sheet: 'curves', theme: 'mine', state: 'worn' })
  expect(sceneHash(game.scene)).toBe(sceneHash(scene))
  expect(game.metrics()).toMatchObject({ lights: 17, meshes: 3 + 24 + 4 + 2 })
})

test('audits and pictures see a running game, and leave its run as it was', async () => {
  async function hashAfter(look, seed = 1) {
    await using play = await boot({ page, seed })
    await look(play.game)
    await play.game.tick(3)
    return play.game.hash()
  }
  const untouched = await hashAfter(() => {})
  expect(await hashAfter(() => {}, 2)).not.toBe(untouched)
  expect(await hashAfter((game) => game.window.Math.random())).not.toBe(untouched)

  const audited = await hashAfter(async (game) => {
    expect(findGaps(game.scene, { from: [game.positionOf()] })).toEqual([])
    expect(findFloating(game.scene, { pieces: ({ name }) => name === 'crate' })).toEqual([])
    for (const view of ['camera', 'map']) {
      expect(new Set(readPng(await game.picture({ view, width: 160 })).data).size).toBeGreaterThan(50)
    }
  })
  expect(audited).toBe(untouched)
})
