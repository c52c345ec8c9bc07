import * as THREE from 'three'
import { describe, expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { contactSheet, picture } from 'vitest-playthrough/audits'
import { mapCamera, picture as draw } from '../../../src/world/picture/index.ts'
import { batchAt, box, instancesAt, pane, readPng, sceneOf } from '../world/scenes.ts'

const [RED, GREEN, BLUE, BLACK, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
  [255, 255, 255],
]
const camera = () => new THREE.PerspectiveCamera(90, 1, 0.1, 100).translateZ(2)
const shoot = async (...objects) => readPng(await picture(sceneOf(...objects), camera(), { width: 64 }))

test('nearer things hide farther ones, and culled or distant ones are not drawn', async () => {
  const turned = pane(9, [0, 0, 1], { color: 'white' }).rotateY(Math.PI)
  const { at } = await shoot(
    pane(1, [0, 0, 0.1], { color: 'red' }),
    pane(2, [0, 0, 0], { color: 'blue' }),
    turned,
    pane(900, [0, 0, -200]),
  )
  expect([at(0.5, 0.5), at(0.3, 0.5), at(0.1, 0.5)]).toEqual([RED, BLUE, BLACK])
})

test('surfaces that cross are sorted pixel by pixel', async () => {
  const { at } = await shoot(
    pane(2, [0, 0, 0], { color: 'red' }).rotateY(0.5),
    pane(2, [0, 0, 0], { color: 'blue' }).rotateY(-0.5),
  )
  expect([at(0.4, 0.5), at(0.6, 0.5)]).toEqual([RED, BLUE])
})

test('a floor that runs behind the camera is clipped, not dropped or wrapped', async () => {
  const scene = sceneOf(pane(100, [0, -1, 0], { color: 'lime' }).rotateX(-Math.PI / 2))
  scene.background = new THREE.Color('#336699')
  const { at } = readPng(await picture(scene, camera()))
  expect([at(0.02, 0.98), at(0.5, 0.6), at(0.5, 0.1)]).toEqual([GREEN, GREEN, [0x33, 0x66, 0x99]])
})

test.each([instancesAt, batchAt])('instances have their own colours', async (make) => {
  const mesh = make(pane(1), [
    [-1, 0, 0],
    [1, 1, 0],
  ])
  mesh.setColorAt(0, new THREE.Color('red'))
  mesh.setColorAt(1, new THREE.Color('blue'))
  const { at } = await shoot(mesh)
  expect([at(0.25, 0.5), at(0.75, 0.25)]).toEqual([RED, BLUE])
})

test('vertex colours count when the material asks for them', async () => {
  const mesh = pane(4)
  mesh.geometry.setAttribute('color', new THREE.Uint8BufferAttribute([RED, RED, BLUE, BLUE].flat(), 3, true))
  expect((await shoot(mesh)).at(0.5, 0)).toEqual(WHITE)
  mesh.material.vertexColors = true
  const [red, green, blue] = (await shoot(mesh)).at(0.5, 0.25)
  expect([red > blue, green, blue > 0]).toEqual([true, 0, true])
})

test('textures are drawn the right way up, and cut out by their alpha', async () => {
  const map = new THREE.DataTexture(new Uint8Array([...RED, 255, ...GREEN, 255, ...BLUE, 255, ...WHITE, 0]), 2, 2)
  const { at } = await shoot(pane(4, [0, 0, 0], { map, alphaTest: 0.5 }))
  expect([at(0.25, 0.75), at(0.75, 0.75), at(0.25, 0.25), at(0.75, 0.25)]).toEqual([RED, GREEN, BLUE, BLACK])
})

test("a page's canvases, images and bitmaps are drawn, and as in WebGL a bitmap is never flipped", async () => {
  const { game } = await boot({ page: 'tests/synthetic/audits/textured.html' })
  const { at } = readPng(await game.picture({ width: 60 }))
  expect([0.17, 0.5, 0.83].map((x) => [at(x, 0.25), at(x, 0.75)])).toEqual([
    [RED, BLUE],
    [RED, BLUE],
    [BLUE, RED],
  ])
})

test('glass is blended once over what is behind it', async () => {
  const { at } = await shoot(
    pane(9, [0, 0, 1], { color: 'blue', transparent: true, opacity: 0.5 }),
    pane(4, [0, 0, 0], { color: 'red' }),
  )
  expect([at(0.5, 0.49), at(0.2, 0.3)]).toEqual([
    [128, 0, 128],
    [128, 0, 128],
  ])
})

test('lights tint and shade, and a scene without any is still seen', async () => {
  const wall = () => new THREE.Mesh(new THREE.PlaneGeometry(4, 4), new THREE.MeshStandardMaterial())
  const lit = await shoot(wall(), new THREE.PointLight('red', 2).translateX(-1).translateZ(1))
  expect(lit.at(0.25, 0.5)[0]).toBeGreaterThan(2 * lit.at(0.25, 0.5)[1])
  expect(lit.at(0.25, 0.5)[0]).toBeGreaterThan(1.5 * lit.at(0.95, 0.5)[0])
  expect((await shoot(wall())).at(0.5, 0.5)[0]).toBeGreaterThan(200)
})

test('sprites, lines and points are drawn, on the layers that the camera sees', async () => {
  const through = (...points) =>
    new THREE.BufferGeometry().setFromPoints(points.map((point) => new THREE.Vector3(...point)))
  const elsewhere = pane(9, [0, 0, 1])
  elsewhere.layers.set(1)
  const { at } = await shoot(
    new THREE.Sprite(new THREE.SpriteMaterial({ color: 'red' })).rotateY(2),
    new THREE.Line(through([-9, 0.97, 0], [9, 0.97, 0]), new THREE.LineBasicMaterial({ color: 'lime' })),
    new THREE.Points(through([1, -1, 0]), new THREE.PointsMaterial({ color: 'blue', size: 0.3 })),
    elsewhere,
  )
  expect([at(0.55, 0.55), at(0.1, 0.25), at(0.75, 0.75)]).toEqual([RED, GREEN, BLUE])
})

test("the size follows the camera's shape, and bad input is named", async () => {
  const wide = new THREE.OrthographicCamera(-2, 2, 1, -1)
  const sizeOf = async (options) => {
    const { width, height } = readPng(await picture(sceneOf(), wide, options))
    return [width, height]
  }
  expect([await sizeOf(), await sizeOf({ height: 10 }), await sizeOf({ width: 7, height: 9 })]).toEqual([
    [640, 320],
    [20, 10],
    [7, 9],
  ])
  await expect(sizeOf({ width: 0.5 })).rejects.toThrow('width must be a whole number from 1 to 8192, not 0.5')
  await expect(picture(sceneOf(), undefined)).rejects.toThrow('needs a camera')
  await expect(picture(sceneOf(), camera().translateX(NaN))).rejects.toThrow("the camera's position")
})

test('a map cuts the roof away, outlines the walls, and leaves the sky out of its frame', async () => {
  const scene = sceneOf(
    box('sky', [900, 900, 900], [0, 0, 0], { side: THREE.BackSide }),
    box('floor', [10, 1, 10], [0, -0.5, 0], { color: 'blue' }),
    box('roof', [10, 1, 10], [0, 3.5, 0], { color: 'lime' }),
    box('crate', [1, 1, 1], [3, 0.5, -3], { color: 'red' }),
    pane(6, [0, 0, 2], { color: 'black' }),
  )
  const map = mapCamera(scene, { at: { x: 0, y: 1.6, z: 0 }, aspect: 1 })
  const { at } = readPng(await draw(scene, map, { width: 100 }))
  const lit = (x, z) => at(...Object.values(map.locate({ x, y: 0, z }))).map((channel) => channel > 100)
  expect(map.locate({ x: 5, y: 0, z: -5 })).toEqual({ x: expect.closeTo(0.97), y: expect.closeTo(0.03) })
  expect([lit(0, 0), lit(3, -3), lit(0, 2)]).toEqual([BLUE, RED, WHITE].map((colour) => colour.map(Boolean)))
})

describe('a contact sheet', () => {
  const tile = async (color, label = color) => ({
    label,
    png: await picture(sceneOf(pane(9, [0, 0, 0], { color })), camera(), { width: 60 }),
  })

  test('lays its tiles out in reading order', async () => {
    const { at } = readPng(
      await contactSheet([await tile('red'), await tile('lime'), await tile('blue')], { columns: 2 }),
    )
    expect([at(0.25, 0.2), at(0.75, 0.2), at(0.25, 0.7), at(0.75, 0.7)]).toEqual([RED, GREEN, BLUE, [32, 32, 32]])
  })

  test('writes each label, within its own column', async () => {
    const sheetWith = async (label) => readPng(await contactSheet([await tile('red', label), await tile('red', '')]))
    const [blank, short, long] = [await sheetWith(''), await sheetWith('Été'), await sheetWith('墓'.repeat(500))]
    expect(short.data).toEqual((await sheetWith('ete')).data)
    for (const { data, width } of [short, long]) {
      const inked = [...data.keys()].filter((i) => data[i] !== blank.data[i]).map((i) => Math.floor(i / 4) % width)
      expect(inked).not.toEqual([])
      expect(Math.max(...inked)).toBeLessThan(width / 2)
    }
  })

  test('refuses no tiles, no columns, and what is not a PNG', async () => {
    await expect(contactSheet([])).rejects.toThrow('no tiles')
    await expect(contactSheet([await tile('red')], { columns: 0 })).rejects.toThrow('columns')
    await expect(contactSheet([{ label: 'mine', png: new Uint8Array(3) }])).rejects.toThrow(
      'the tile "mine" is not a PNG',
    )
  })
})
