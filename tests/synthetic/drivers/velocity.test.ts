import * as THREE from 'three'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { shed } from './shed.ts'

const rounded = (vector) => vector.toArray().map((each) => Math.round(each * 100) / 100 + 0)

/** `build` gives the function that moves things on, by a tick's seconds. */
async function bootMoving(build, fps = 60) {
  const game = shed(
    (world) => {
      const move = build(world)
      world.update = () => move(1 / fps)
    },
    { fps },
  )
  return (await boot(game)).game
}

test.for([30, 144])('the first call gives the velocity on the latest tick, at %i fps', async (fps) => {
  let speed = 1
  const game = await bootMoving(({ box, camera }) => {
    const rider = box('rider', 0, 1, 0)
    const cart = box('cart').add(rider)
    return (dt) => {
      cart.position.x += speed * dt
      rider.position.y += 2 * dt
      camera.position.z -= 3 * dt
    }
  }, fps)
  await game.tick(200)
  speed = 2
  await game.tick()
  const { frame } = game
  const targets = ['rider', 'cart', game.find('cart').position, 'floor', [1, 2, 3], undefined]
  expect(targets.map((target) => rounded(game.velocityOf(target)))).toEqual([
    [2, 2, 0],
    [2, 0, 0],
    [2, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, -3],
  ])
  expect(game.frame).toBe(frame)
  speed = 0
  await game.tick()
  expect(game.velocityOf('cart').length()).toBe(0)
  expect(() => game.velocityOf('crat')).toThrow('nothing in the scene is "crat"')
})

test.for([60, 61, 65])('the first call works in a crowded scene, after %i ticks', async (ticks) => {
  const game = await bootMoving(({ box, scene }) => {
    for (let i = 0; i < 1500; i++) scene.add(new THREE.Group())
    const cart = box('cart')
    return (dt) => (cart.position.x += 3 * dt)
  })
  await game.tick(ticks)
  expect(rounded(game.velocityOf('cart'))).toEqual([3, 0, 0])
  await game.tick()
  expect(rounded(game.velocityOf('cart'))).toEqual([3, 0, 0])
})

test('things may come, teleport and go', async () => {
  let shot
  const game = await bootMoving(() => (dt) => shot?.translateX(50 * dt))
  await game.tick(5)
  shot = game.handle.box('shot', 40, 0, 0)
  const speeds = []
  async function watch() {
    await game.tick()
    speeds.push(Math.round(game.velocityOf(shot).x))
  }
  await watch()
  await watch()
  shot.position.x = -100
  await watch()
  await watch()
  shot.removeFromParent()
  await watch()
  expect(speeds).toEqual([0, 50, 50, 50, 0])
})

test.for([
  [20, 60],
  [50, 60],
  [60, 144],
])('a game that steps %i times a second has a steady velocity at %i fps', async ([rate, fps]) => {
  const game = await bootMoving(({ box }) => {
    const cart = box('cart')
    let owed = 0
    return (dt) => {
      for (owed += dt; owed >= 1 / rate; owed -= 1 / rate) cart.position.x += 10 / rate
    }
  }, fps)
  await game.tick('1s')
  for (let tick = 0; tick < 30; tick++) {
    await game.tick()
    expect(Math.abs(game.velocityOf('cart').x - 10)).toBeLessThan(1)
  }
})

test('each instance has its own, though the game renumbers them and moves their mesh', async () => {
  const rocks = [1, 2, 3].map((speed) => ({ speed, x: 0, z: 5 * speed }))
  const game = await bootMoving(({ scene }) => {
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 3)
    scene.add(Object.assign(mesh, { name: 'rock' }))
    return (dt) => {
      mesh.position.y += dt
      mesh.count = rocks.length
      for (const [i, rock] of rocks.entries())
        mesh.setMatrixAt(i, new THREE.Matrix4().setPosition((rock.x += rock.speed * dt), 0, rock.z))
      mesh.instanceMatrix.needsUpdate = true
    }
  })
  const [old] = game.spots('rock')
  await game.tick('1s')
  expect(rounded(game.velocityOf(old))).toEqual([1, 1, 0])
  rocks.shift()
  await game.tick()
  expect(game.spots('rock').map((spot) => rounded(game.velocityOf(spot)))).toEqual([
    [2, 1, 0],
    [3, 1, 0],
  ])
})

test('an instance that is sent back to the far end keeps its velocity', async () => {
  const rows = [-10, -30, -50]
  const game = await bootMoving(({ scene }) => {
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 3)
    scene.add(Object.assign(mesh, { name: 'wall' }))
    return (dt) => {
      for (const [i, z] of rows.entries())
        mesh.setMatrixAt(i, new THREE.Matrix4().setPosition(0, 0, (rows[i] = (z > 0 ? z - 60 : z) + 30 * dt)))
      mesh.instanceMatrix.needsUpdate = true
    }
  })
  await game.tick(2)
  for (let tick = 0; tick < 70; tick++) {
    await game.tick()
    expect(game.spots('wall').map((spot) => Math.round(game.velocityOf(spot).z))).toEqual([30, 30, 30])
  }
})

test('an instance of a batch has one', async () => {
  const game = await bootMoving(({ scene }) => {
    const batch = new THREE.BatchedMesh(1, 100, 100, new THREE.MeshBasicMaterial())
    const id = batch.addInstance(batch.addGeometry(new THREE.BoxGeometry()))
    scene.add(Object.assign(batch, { name: 'rock' }))
    let x = 0
    return (dt) => batch.setMatrixAt(id, new THREE.Matrix4().setPosition((x += 4 * dt), 0, 0))
  })
  await game.tick(3)
  expect(rounded(game.velocityOf('rock'))).toEqual([4, 0, 0])
})

test("a vector of the game's is followed from the first call", async () => {
  const point = new THREE.Vector3()
  const game = await bootMoving(() => (dt) => (point.y += 5 * dt))
  game.velocityOf(point)
  await game.tick(2)
  expect(rounded(game.velocityOf(point))).toEqual([0, 5, 0])
})
