import { BoxGeometry, InstancedMesh, Matrix4, MeshBasicMaterial } from 'three'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { shed } from './shed.ts'

function furnish({ box, scene }) {
  box('lantern', 3, 7, -4)
  box('crate', 5)
  box('crate', -2)
  box('crate', 1).visible = false
  box('', 0, 0, 6).userData.id = 17
  box('', 0, 0, -8).material.color.set('red')
  const coins = new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), 3)
  coins.name = 'coin'
  coins.setMatrixAt(0, new Matrix4().makeTranslation(0, 0, 9))
  coins.setMatrixAt(1, new Matrix4().makeTranslation(0, 0, 3))
  coins.setMatrixAt(2, new Matrix4().makeScale(0, 0, 0))
  scene.add(coins)
}
const names = { alarm: (object) => object.material?.color.getHex() === 0xff0000, ghost: () => false }
const furnished = () => boot(shed(furnish, { names }))

test('a target is a name, a userData.id, a key of names, a match, an object or a point', async () => {
  const { game } = await furnished()
  const at = (target) => game.positionOf(target).toArray()
  expect(at('lantern')).toEqual([3, 7, -4])
  expect(at(17)).toEqual([0, 0, 6])
  expect(at('alarm')).toEqual([0, 0, -8])
  expect(at((object) => object.position.y === 7)).toEqual([3, 7, -4])
  expect(at(game.find('lantern'))).toEqual([3, 7, -4])
  expect(at({ x: 1, y: 2, z: 3 })).toEqual([1, 2, 3])
  expect(game.distanceTo('lantern')).toBe(5)
  expect(() => game.find(game.find('lantern').id)).toThrow('nothing in the scene')
})

test('several matches are an error that lists them, and nearest picks among those that are drawn', async () => {
  const { game } = await furnished()
  expect(() => game.find('crate')).toThrow(/3 things: "crate" at \(5, 0, 0\), "crate" at \(-2, 0, 0\).*nearest/)
  expect(() => game.positionOf('coin')).toThrow(/2 things.*nearest/)
  expect(game.findAll('crate')).toHaveLength(3)
  expect(game.positionOf({ nearest: 'crate' }).x).toBe(-2)
})

test.for([
  ['lanturn', 'Did you mean "lantern"?'],
  ['zeppelin', 'The scene has "alarm", "ghost", "floor", "lantern"'],
  ['ghost', 'a key of `names`'],
  [undefined, 'is not a target'],
  [[1, NaN, 3], 'is not a target'],
  [async () => false, 'promise'],
])('the target %s says: %s', async ([target, message]) => {
  const { game } = await furnished()
  expect(() => game.distanceTo(target)).toThrow(message)
})

test('spots are nearest first, leave out unused instances, and keep their place when instances are renumbered', async () => {
  const { game } = await furnished()
  const spots = game.spots('coin')
  expect(spots.map(({ instance, position }) => [instance, position.z])).toEqual([
    [1, 3],
    [0, 9],
  ])
  expect(game.spots('coin', { reach: 4 })).toHaveLength(1)

  const coins = game.find('coin')
  coins.setMatrixAt(0, new Matrix4().makeTranslation(0, 0, 3))
  coins.setMatrixAt(1, new Matrix4().makeTranslation(0, 0, 9))
  coins.instanceMatrix.needsUpdate = true
  await game.tick()
  expect(game.positionOf(spots[0]).z).toBe(3)
})

test('text reads the HUD, and offers a near miss', async () => {
  const { game } = await furnished()
  await game.keyboard.press('KeyB')
  expect(game.text('#rings')).toBe('1')
  expect(() => game.text('#ring')).toThrow('Did you mean "#rings"?')
})

test('describe lists names, unnamed objects, what has moved and the text on the page', async () => {
  const { game } = await furnished()
  game.find('lantern').position.x = 4
  await game.tick()
  const text = game.describe()
  expect(text).toMatch(/"crate" +BoxGeometry #ffffff +×3, 1 hidden/)
  expect(text).toMatch(/BoxGeometry #ff0000 +at \(0, 0, -8\)/)
  expect(text).toMatch(/Moved since boot:\n +"lantern"/)
  expect(text).toContain('"ghost"  matches nothing')
  expect(text).toContain('#rings  "0"')
})

test('the hash follows the scene, the camera and the random stream, and looking changes none of them', async () => {
  const { game } = await furnished()
  const first = game.hash()
  game.describe()
  game.spots('coin', { inSight: true })
  await game.picture({ width: 32, height: 18 })
  await game.picture({ width: 32, height: 18, view: 'map' })
  await game.tick()
  expect(game.hash()).toBe(first)

  const hashes = new Set([first])
  for (const change of [() => Math.random(), () => game.camera.position.x++, () => game.find(17).position.y++]) {
    change()
    await game.tick()
    hashes.add(game.hash())
  }
  expect(hashes.size).toBe(4)
})

test('a stored hash keeps its meaning', async () => {
  const { game } = await furnished()
  expect(game.hash()).toMatchInlineSnapshot(`"g1-944180d54f864d1e890529fb85c084d2"`)
})
