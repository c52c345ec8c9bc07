import { mkdir, writeFile } from 'node:fs/promises'
import { Matrix4, PerspectiveCamera, PointLight } from 'three'
import { describe, expect, onTestFinished, test } from 'vitest'
import { contactSheet, picture, sceneOutline } from 'vitest-playthrough/audits'
import { KINDS } from '../../../examples/dungeon/src/kit.js'
import { createRandom } from '../../../examples/dungeon/src/random.js'
import { STATES, THEMES } from '../../../examples/dungeon/src/themes.js'
import {
  auditKinds,
  axes,
  build,
  fingerprint,
  floating,
  gaps,
  lightFaults,
  place,
  positionOf,
  readKitFile,
  wrongFiles,
} from './checks.ts'

const nameOf = ({ sheet, theme, state }) => `${sheet} ${theme} ${state}`
const combinations = axes.sheet.flatMap((sheet) =>
  axes.theme.flatMap((theme) => axes.state.map((state) => ({ sheet, theme, state }))),
)
const builds = new Map(await Promise.all(combinations.map(async (each) => [nameOf(each), await build(each)])))
const buildOf = (cell) => builds.get(nameOf(cell))
const keep = { sheet: 'heights', theme: 'keep', state: 'worn' }

describe.each([...builds])('%s', (_, dungeon) => {
  test('has no gap from any square', () => {
    expect(dungeon.squares.length * 26).toBeGreaterThan(2000)
    expect(gaps(dungeon)).toEqual([])
  })
  test('has every piece on its floor', () => expect(floating(dungeon)).toEqual([]))
  test('has every piece in its state, from a file that is there', () => expect(wrongFiles(dungeon)).toEqual([]))
  test('lights its lamps within the budget', () => {
    expect(dungeon.lamps.length).toBeGreaterThan(16)
    expect(lightFaults(dungeon)).toEqual([])
  })
})

test('the sheets have every kind of room', () => {
  const rooms = (sheet) => [...new Set(buildOf({ ...keep, sheet }).squares.map(({ sector }) => sector.name))]
  expect(rooms('heights')).toEqual(['gallery', 'stair', 'hall', 'ledge', 'steps', 'passage', 'ramp', 'crawl', 'vault'])
  expect(rooms('curves')).toEqual(['round room', 'curved corner', 'passage', 'hall'])
})

test('every kind is a piece, or is on the work list', async () => {
  const { problems, cells, table } = await auditKinds(buildOf)
  expect(problems, table).toEqual([])
  expect(cells).toHaveLength(20 * 24)
})

test('a seed always gives the same dungeon, and leaves the same next number', async () => {
  const prints = {}
  for (const each of combinations) prints[nameOf(each)] = fingerprint(await build(each))
  await expect(`${JSON.stringify(prints, null, 2)}\n`).toMatchFileSnapshot('golden.json')
})

test('draws one spot in all ten combinations', async () => {
  const camera = new PerspectiveCamera(55, 3 / 2, 0.05, 60)
  camera.position.set(6, 3, 7.5)
  camera.lookAt(12, 2.2, 2)
  const tiles = []
  for (const state of axes.state) {
    for (const theme of axes.theme) {
      const png = await picture(buildOf({ sheet: 'heights', theme, state }).scene, camera, { width: 240 })
      tiles.push({ label: `${theme}, ${state}`, png })
    }
  }
  expect(new Set(tiles.map(({ png }) => png.join())).size).toBe(10)
  await mkdir('.playthrough', { recursive: true })
  await writeFile('.playthrough/dungeon.png', await contactSheet(tiles, { columns: 5 }))
})

describe('a planted fault is named, with its place', () => {
  test('a removed wall', async () => {
    const dungeon = await build(keep)
    const door = dungeon.scene.getObjectByName('door')
    const wall = dungeon.walls.find(({ kind }) => kind === 'door')
    door.removeFromParent()
    const out = { x: Math.sin(wall.turn), z: Math.cos(wall.turn) }
    const before = place({ x: wall.x + out.x, y: wall.y + 1, z: wall.z + out.z })
    expect(gaps(dungeon)).toContainEqual(expect.stringContaining(`gap from ${before} towards`))

    const { problems } = await auditKinds((cell) => (nameOf(cell) === nameOf(keep) ? dungeon : buildOf(cell)))
    expect(problems).toEqual(['sheet=heights, theme=keep, state=worn, kind=door: missing, not piece'])
  })

  test('a flipped face', async () => {
    const dungeon = await build(keep)
    const { array } = dungeon.scene.getObjectByName('ceilings').geometry.attributes.position
    // The two triangles over the first square, each with two corners swapped.
    for (const at of [0, 9]) array.set([...array.slice(at + 3, at + 6), ...array.slice(at, at + 3)], at)
    expect(gaps(dungeon)).toContain('gap from (1, 3, 1) towards (0, 1, 0)')
  })

  test('a lifted crate', async () => {
    const dungeon = await build(keep)
    dungeon.crates[1].position.y += 0.3
    expect(floating(dungeon)).toEqual([`crate at ${place(dungeon.crates[1].position)} is 0.30 off its floor`])
  })

  test('a sunken torch', async () => {
    const dungeon = await build(keep)
    const torches = dungeon.scene.getObjectByName('torch')
    const matrix = new Matrix4()
    torches.getMatrixAt(2, matrix)
    torches.setMatrixAt(2, matrix.premultiply(new Matrix4().makeTranslation(0, -0.2, 0)))
    expect(floating(dungeon)).toEqual([`torch at ${place(positionOf(torches, 2))} is -0.20 off its floor`])
  })

  test('a fallback', async () => {
    const dungeon = await build(keep, {
      read: (file) => (file === 'kit/worn/statue.json' ? undefined : readKitFile(file)),
    })
    const wall = dungeon.walls.find(({ kind }) => kind === 'statue')
    expect(wrongFiles(dungeon)).toEqual([`statue at ${place(wall)} fell back from worn to kit/new/statue.json`])
  })

  test('a file that is not there', async () => {
    const dungeon = await build(keep)
    dungeon.scene.getObjectByName('gate').userData.file = 'kit/worn/portcullis.json'
    const wall = dungeon.walls.find(({ kind }) => kind === 'gate')
    expect(wrongFiles(dungeon)).toEqual([`gate at ${place(wall)} has no file at kit/worn/portcullis.json`])
  })

  test('a new theme, state and kind', async () => {
    THEMES.glacier = THEMES.keep
    STATES.push('ruined')
    KINDS.push('mirror')
    onTestFinished(() => {
      delete THEMES.glacier
      STATES.pop()
      KINDS.pop()
    })
    expect((await auditKinds(buildOf)).problems).toEqual([
      'theme=glacier: the game has it, but the axis does not list it',
      'state=ruined: the game has it, but the axis does not list it',
      'kind=mirror: the game has it, but the axis does not list it',
    ])
  })

  test('a work item that has been done', async () => {
    const { problems } = await auditKinds((cell) => buildOf(cell.theme === 'crypt' ? { ...cell, theme: 'keep' } : cell))
    expect(problems).toEqual([
      'known entry theme=crypt, kind=window (painted: model a blind window for the crypt) no longer matches: it is now piece',
    ])
  })

  test('one extra random draw', async () => {
    const golden = await build(keep)
    const expected = fingerprint(golden)

    const late = await build(keep)
    late.random()
    const { hash, next } = fingerprint(late)
    expect(hash).toBe(expected.hash)
    expect(next).not.toBe(expected.next)

    const random = createRandom(1)
    random()
    const early = await build(keep, { random })
    expect(fingerprint(early).hash).not.toBe(expected.hash)
    const doorOf = ({ scene }) => sceneOutline(scene).match(/"door" instance 0 at \(.*?\)/)[0]
    expect(doorOf(early)).not.toBe(doorOf(golden))
  })

  test('a light over the budget', async () => {
    const dungeon = await build(keep)
    dungeon.scene.add(new PointLight().translateX(3))
    expect(lightFaults(dungeon)).toEqual([
      `17 lights for ${dungeon.lamps.length} lamps, not 16`,
      'light at (3, 0, 0) has no lamp',
    ])
  })
})
