import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'

async function open(kind: string) {
  const { game } = await boot({ page: `tests/browser/input/controls.html?${kind}`, ready: () => true })
  async function update() {
    await game.tick()
    game.window.state()
  }
  async function drag(dx: number, dy: number) {
    game.mouse.down()
    await update()
    game.mouse.moveBy(dx, dy)
    await update()
    game.mouse.up()
    await update()
  }
  const { camera, crate } = game.window
  return { game, camera, crate, update, drag, facing: () => new Vector3(0, 0, -1).applyQuaternion(camera.quaternion) }
}

test("OrbitControls turns once for a drag of the canvas's height", async () => {
  const { camera, drag } = await open('Orbit')
  await drag(180, 0)
  expect(camera.position.distanceTo({ x: -10, y: 3, z: 0 })).toBeCloseTo(0)
})

test('MapControls pans along the ground', async () => {
  const { camera, drag } = await open('Map')
  await drag(100, 0)
  expect(camera.position.x).toBeLessThan(-1)
  expect(camera.position.y).toBeCloseTo(3)
})

test('TrackballControls turns by a drag and zooms by the wheel', async () => {
  const { game, camera, drag, update } = await open('Trackball')
  const distance = camera.position.length()
  await drag(200, 0)
  expect(camera.position.x).toBeLessThan(-1)
  game.mouse.wheel(120)
  await update()
  expect(camera.position.length()).toBeGreaterThan(distance + 0.1)
})

test('DragControls keeps an object under the cursor', async () => {
  const { camera, crate, drag } = await open('Drag')
  await drag(320, 0)
  expect(crate.position.clone().project(camera).x).toBeCloseTo(0.5)
})

test.for(['Fly', 'FirstPerson'])('%sControls goes forward while W is held', async (kind) => {
  const { game, camera, update } = await open(kind)
  game.keyboard.down('KeyW')
  for (let step = 0; step < 20; step++) await update()
  expect(camera.position.z).toBeLessThan(9)
  expect(camera.position.x).toBeCloseTo(0)
})

test('PointerLockControls turns only while it has the lock', async () => {
  const { game, facing } = await open('PointerLock')
  game.mouse.moveBy(100, 0)
  await game.mouse.click()
  expect(facing().x).toBeCloseTo(0)
  game.mouse.moveBy(100, 0)
  await game.keyboard.press('Escape')
  game.mouse.moveBy(100, 0)
  await game.tick()
  expect(Math.atan2(facing().x, -facing().z)).toBeCloseTo(0.2)
})
