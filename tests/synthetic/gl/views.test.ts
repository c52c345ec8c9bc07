import * as THREE from 'three'
import { Reflector } from 'three/addons/objects/Reflector.js'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js'
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'

const box = (x = 0, z = 0, size = 1) =>
  new THREE.Mesh(new THREE.BoxGeometry(size, size, size)).translateX(x).translateZ(z)
const sceneOf = (count, make) => new THREE.Scene().add(...Array.from({ length: count }, (_, i) => make(i)))
const eye = () => new THREE.PerspectiveCamera(60, 16 / 9)
const flat = () => new THREE.OrthographicCamera(-640, 640, 360, -360, -10, 10)
const mount = (container, width = 1280, height = 720) => {
  const renderer = new THREE.WebGLRenderer()
  renderer.setSize(width, height)
  container.append(renderer.domElement)
  return renderer
}
function composerOf({ renderer, scene, camera }) {
  const composer = new EffectComposer(renderer)
  composer.addPass(new RenderPass(scene, camera))
  composer.addPass(new UnrealBloomPass(new THREE.Vector2(64, 64), 1, 0, 0))
  return composer
}
/** Draws each pair of scene and camera over the one before. */
const layered =
  (renderer, ...passes) =>
  () => {
    renderer.autoClear = false
    for (const pass of passes) renderer.render(...pass)
  }
const gun = () => sceneOf(20, (i) => box(0.2, -0.5 - i / 100, 0.1))

/** Each gives the function that draws a frame. */
const WAYS = {
  'a bloom composer': (game) => {
    const composer = composerOf(game)
    return () => composer.render()
  },
  'a weapon of many parts': ({ renderer, scene, camera }) => layered(renderer, [scene, camera], [gun(), eye()]),
  'a weapon over a composer': (game) => {
    const [composer, weapon] = [composerOf(game), layered(game.renderer, [gun(), eye()])]
    return () => [composer.render(), weapon()]
  },
  'a weapon on a layer of its own': ({ renderer, scene, camera }) => {
    const [hands, knife] = [eye(), box(0, -1)]
    for (const { layers } of [hands, knife]) layers.set(1)
    scene.add(knife)
    return layered(renderer, [scene, camera], [scene, hands])
  },
  'a HUD': ({ renderer, scene, camera }) =>
    layered(renderer, [scene, camera], [sceneOf(30, (i) => box(i * 20)), flat()]),
  'a sky drawn first': ({ renderer, scene, camera }) => {
    const sky = sceneOf(1, () => box(0, 0, 900))
    sky.children[0].material.side = THREE.BackSide
    return layered(renderer, [sky, eye()], [scene, camera])
  },
  'a minimap in a viewport': ({ renderer, scene, camera }) => {
    const above = eye()
    renderer.setScissorTest(true)
    const draw = (through, ...place) => {
      renderer.setViewport(...place)
      renderer.setScissor(...place)
      renderer.render(scene, through)
    }
    return () => [draw(camera, 0, 0, 1280, 720), draw(above, 0, 0, 200, 200)]
  },
  'a minimap beside a world that is drawn once': ({ renderer, scene, camera, container }) => {
    const [small, above] = [mount(container, 200, 200), eye()]
    renderer.render(scene, camera)
    return () => small.render(scene, above)
  },
  'a monitor that shows a larger scene': ({ renderer, scene, camera }) => {
    const [target, street, lens] = [new THREE.WebGLRenderTarget(320, 180), sceneOf(50, (i) => box(i, -20)), eye()]
    return () => {
      renderer.render(scene, camera)
      renderer.setRenderTarget(target)
      renderer.render(street, lens)
      renderer.setRenderTarget(null)
    }
  },
  'a mirror, a cube camera and an environment map': (game) => {
    const { renderer, scene } = game
    const probe = new THREE.CubeCamera(0.1, 100, new THREE.WebGLCubeRenderTarget(16))
    scene.add(new Reflector(new THREE.PlaneGeometry(4, 4)).translateZ(-5))
    const composer = composerOf(game)
    return () => {
      composer.render()
      probe.update(renderer, scene)
      scene.environment ??= new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment()).texture
    }
  },
}

test.for(Object.keys(WAYS))('the world is found on every frame, with %s', async (way) => {
  const { game } = await boot({
    start(container) {
      const parts = { container, renderer: mount(container), scene: sceneOf(3, (i) => box(i, -10)), camera: eye() }
      parts.renderer.setAnimationLoop(WAYS[way](parts))
      return parts
    },
  })
  for (let frame = 0; frame < 35; frame++) {
    await game.tick()
    expect([game.scene === game.handle.scene, game.camera === game.handle.camera]).toEqual([true, true])
  }
})

test('the view follows a swap of scene and of camera', async () => {
  const { game } = await boot({
    start(container) {
      const renderer = mount(container)
      const shown = { scene: sceneOf(30, (i) => box(i, -10)), camera: eye() }
      renderer.setAnimationLoop(() => renderer.render(shown.scene, shown.camera))
      return shown
    },
  })
  const [level, chase] = [sceneOf(2, (i) => box(i, -10)), flat()]
  game.handle.scene = level
  await game.tick()
  expect(game.scene).toBe(level)
  game.handle.camera = chase
  await game.tick()
  expect(game.camera).toBe(chase)
})

test("WebGL output cannot be read from a 2D canvas, even through a saved file, but as `readPixels: 'blank'`", async () => {
  async function readsOf(definition) {
    const { game } = await boot({ start: (container) => mount(container), ready: () => true, ...definition })
    const thumbnail = new Image()
    thumbnail.src = game.handle.domElement.toDataURL()
    await game.tickUntil(() => thumbnail.complete)
    const reads = [game.handle.domElement, thumbnail].map((source) => {
      const pen = document.createElement('canvas').getContext('2d')
      pen.drawImage(source, 0, 0)
      return () => [...pen.getImageData(0, 0, 1, 1).data]
    })
    return { game, reads }
  }
  const refused = await readsOf({ allowErrors: ['getImageData'] })
  for (const read of refused.reads) expect(read).toThrow(/getImageData, of a canvas that holds WebGL output/)
  await refused.game.close()
  for (const read of (await readsOf({ readPixels: 'blank' })).reads) expect(read()).toEqual([0, 0, 0, 0])
})

test("a library may copy out the whole of its own canvas, but not a pixel of it, nor the game's", async () => {
  const { game } = await boot({ start: (container) => mount(container, 8, 8), ready: () => true })
  const own = Object.assign(document.createElement('canvas'), { width: 8, height: 8 }).getContext('webgl')
  const read = (gl, size) => () => gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(256))
  expect(read(own, 8)).not.toThrow()
  expect(read(own, 1)).toThrow(/gl.readPixels/)
  expect(read(game.handle.getContext(), 8)).toThrow(/gl.readPixels/)
  await game.close()
})

test("what a mounted game sets in the test's own three does not reach the next boot", async () => {
  async function visit() {
    const { game } = await boot({
      ready: () => true,
      start() {
        const manager = THREE.DefaultLoadingManager
        const found = {
          up: THREE.Object3D.DEFAULT_UP.toArray(),
          cache: [THREE.Cache.enabled, Object.keys(THREE.Cache.files)],
          managed: THREE.ColorManagement.enabled,
          url: manager.resolveURL('map.png'),
          ownContext: THREE.AudioContext.getContext() instanceof AudioContext,
          progress: [],
        }
        THREE.Object3D.DEFAULT_UP.set(0, 0, 1)
        THREE.Cache.enabled = true
        THREE.Cache.add('level', 1)
        THREE.ColorManagement.enabled = false
        manager.setURLModifier(() => 'elsewhere')
        manager.onProgress = (_, loaded, total) => found.progress.push(loaded, total)
        manager.itemStart('level')
        manager.itemEnd('level')
        return found
      },
    })
    const found = game.handle
    await game.close()
    return found
  }
  const clean = { up: [0, 1, 0], cache: [false, []], managed: true, url: 'map.png', ownContext: true, progress: [1, 1] }
  expect([await visit(), await visit()]).toEqual([clean, clean])
})
