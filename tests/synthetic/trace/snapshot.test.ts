import * as THREE from 'three'
import * as OLD from 'three-r113'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { picture } from '../../../src/world/picture/index.ts'
import { asItStands } from '../../../src/world/reading.ts'
import { restoreScene } from '../../../src/world/snapshot/restore.ts'
import { SceneSnapshotter } from '../../../src/world/snapshot/take.ts'

const SIZE = { width: 48, height: 48 }

function stage(three = THREE) {
  const scene = new three.Scene()
  const camera = new three.PerspectiveCamera(50, 1, 0.1, 50)
  camera.position.set(1, 2, 4)
  camera.lookAt(0, 0, 0)
  const lamp = new three.SpotLight('white', 20, 20, 0.5)
  lamp.position.set(0, 3, 3)
  const box = new three.Mesh(new three.BoxGeometry(), new three.MeshStandardMaterial({ color: 'orange' }))
  scene.add(lamp, lamp.target, box)
  const snapshotter = new SceneSnapshotter()
  function take() {
    scene.updateMatrixWorld()
    camera.updateMatrixWorld()
    return snapshotter.take(scene, camera)
  }
  const drawNow = async () => Buffer.from(await picture(scene, camera, SIZE)).toString('base64')
  return { scene, camera, lamp, box, take, drawNow }
}

async function draw(snapshot) {
  const { scene, reading } = restoreScene(snapshot)
  return Buffer.from(await picture(scene, snapshot.viewpoint, { ...SIZE, reading })).toString('base64')
}

const placed = (x) => new THREE.Matrix4().makeTranslation(x, 0, 0)
const flag = (flagged) => (flagged.needsUpdate = true)

function instanced({ scene, box }) {
  const mesh = new THREE.InstancedMesh(box.geometry, box.material, 2)
  for (const instance of [0, 1]) {
    mesh.setMatrixAt(instance, placed(instance * 1.5 - 1))
    mesh.setColorAt(instance, new THREE.Color('white'))
  }
  scene.remove(box).add(mesh)
  return mesh
}

function batched({ scene, box }) {
  const mesh = new THREE.BatchedMesh(2, 200, 600, box.material)
  for (const [place, geometry] of [box.geometry, new THREE.ConeGeometry(0.5, 1, 6)].entries()) {
    const instance = mesh.addInstance(mesh.addGeometry(geometry))
    mesh.setMatrixAt(instance, placed(place * 1.5 - 1))
    mesh.setColorAt(instance, new THREE.Color('pink'))
  }
  scene.remove(box).add(mesh)
  return mesh
}

function skinned({ scene, box: { geometry, material } }) {
  const { count } = geometry.attributes.position
  const weights = Array.from({ length: 4 * count }, (_, at) => (at % 4 === 0 ? 1 : 0))
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(4 * count, 4))
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4))
  const mesh = new THREE.SkinnedMesh(geometry, material)
  const bone = new THREE.Bone()
  scene.add(mesh.add(bone))
  mesh.bind(new THREE.Skeleton([bone]))
  return bone
}

function morphed({ box }) {
  box.geometry.morphAttributes.position = [new THREE.BoxGeometry(2, 1, 1).attributes.position]
  box.updateMorphTargets()
  return box
}

function textured({ box }) {
  const texels = new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255])
  box.material.map = new THREE.DataTexture(texels, 2, 1)
  flag(box.material.map)
  return box.material.map
}

function interleaved({ box }) {
  const buffer = new THREE.InterleavedBuffer(box.geometry.attributes.position.array.slice(), 3)
  box.geometry.setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 0))
  flag(buffer)
  return buffer
}

function animated({ box }) {
  flag(box.geometry.attributes.position)
  return box.geometry.attributes.position
}

function sprite({ scene }) {
  const made = new THREE.Sprite(new THREE.SpriteMaterial({ color: 'cyan' })).translateY(1)
  scene.add(made)
  return made
}

function foggy({ scene }) {
  return (scene.fog = new THREE.Fog('white', 1, 9))
}

function twoColoured({ box }) {
  return (box.material = Array.from({ length: 6 }, () => box.material.clone()))
}

const asItIs = (parts) => parts
const set = (fields) => [({ box }) => box.material, (material) => material.setValues(fields)]

/** What to prepare, and then what to change in what that gives. */
const CHANGES = {
  'a move': [asItIs, ({ box }) => box.translateX(1)],
  'a removal': [asItIs, ({ box }) => box.removeFromParent()],
  'an object that is hidden': [asItIs, ({ box }) => (box.visible = false)],
  'another layer': [asItIs, ({ box }) => box.layers.set(3)],
  'another geometry': [asItIs, ({ box }) => (box.geometry = new THREE.SphereGeometry())],
  'a draw range': [asItIs, ({ box }) => box.geometry.setDrawRange(0, 12)],
  'a camera that moves': [asItIs, ({ camera }) => camera.translateX(1)],
  'a zoom': [asItIs, ({ camera }) => camera.setFocalLength(80)],
  'a sky': [asItIs, ({ scene }) => (scene.background = new THREE.Color('blue'))],
  'a lamp that dims': [asItIs, ({ lamp }) => (lamp.intensity = 2)],
  'a lamp that turns away': [asItIs, ({ lamp }) => lamp.target.translateX(9)],
  fog: [foggy, (fog) => (fog.far = 5)],
  'a colour': set({ color: 'blue' }),
  'a glow': set({ emissive: 'blue' }),
  'a fade': set({ transparent: true, opacity: 0.3 }),
  'a wireframe': set({ wireframe: true }),
  'a side': set({ side: THREE.BackSide }),
  'a material that is hidden': set({ visible: false }),
  'one of several materials': [twoColoured, (materials) => materials[4].color.set('blue')],
  'a sprite that turns': [sprite, ({ material }) => (material.rotation = 1)],
  'a texture that scrolls': [textured, ({ offset }) => (offset.x = 0.3)],
  'new texels': [textured, (map) => map.image.data.fill(255) && flag(map)],
  'new vertices': [animated, (position) => position.applyMatrix4(placed(1)) && flag(position)],
  'interleaved vertices': [interleaved, (buffer) => buffer.array.fill(0, 0, 60) && flag(buffer)],
  'a bone': [skinned, (bone) => bone.translateY(1)],
  'a morph': [morphed, (mesh) => (mesh.morphTargetInfluences[0] = 1)],
  'fewer instances': [instanced, (mesh) => (mesh.count = 1)],
  'an instance that moves': [instanced, (mesh) => [mesh.setMatrixAt(0, placed(9)), flag(mesh.instanceMatrix)]],
  "an instance's colour": [instanced, (mesh) => mesh.instanceColor.array.fill(0.2) && flag(mesh.instanceColor)],
  'a batched instance that moves': [batched, (mesh) => mesh.setMatrixAt(1, placed(9))],
  'a batched instance that is hidden': [batched, (mesh) => mesh.setVisibleAt(0, false)],
}

async function expectEachAsItWas({ take, drawNow }, change) {
  const first = { snapshot: take(), drawn: await drawNow() }
  expect(take().checksum).toBe(first.snapshot.checksum)
  change()
  const second = { snapshot: take(), drawn: await drawNow() }
  expect(second.drawn).not.toBe(first.drawn)
  expect(second.snapshot.checksum).not.toBe(first.snapshot.checksum)
  for (const { snapshot, drawn } of [first, second]) expect(await draw(snapshot)).toBe(drawn)
}

test.for(Object.entries(CHANGES))('snapshots from before and after %s are drawn as they were', ([, steps]) => {
  const [prepare, change] = steps
  const parts = stage()
  const prepared = prepare(parts)
  return expectEachAsItWas(parts, () => change(prepared))
})

test('a snapshot of three r113 is drawn as it was', () => {
  const parts = stage(OLD)
  return expectEachAsItWas(parts, () => parts.box.translateX(1).material.color.set('blue'))
})

test('a canvas texture is drawn as it was, after the game has closed', async () => {
  const { game } = await boot({ start: () => {}, ready: () => true })
  const { box, take, drawNow } = stage()
  const pen = game.document.createElement('canvas').getContext('2d')
  box.material.map = new THREE.CanvasTexture(pen.canvas)
  const moments = []
  for (const colour of ['red', 'white']) {
    pen.fillStyle = colour
    pen.fillRect(0, 0, 150, 150)
    flag(box.material.map)
    moments.push({ snapshot: take(), drawn: await drawNow() })
  }
  await game.close()
  expect(moments[0].drawn).not.toBe(moments[1].drawn)
  for (const { snapshot, drawn } of moments) expect(await draw(snapshot)).toBe(drawn)
})

test('a shape that was trusted to stay, and then changed, is left out and never drawn as it became', () => {
  const { box, take } = stage()
  const before = take()
  flag(box.geometry.scale(2, 2, 2).attributes.position)
  expect(restoreScene(before)).toMatchObject({ lost: 1, scene: { children: { length: 1 } } })
  expect(restoreScene(take()).lost).toBe(0)
})

test('reading a scene as it stands makes no prototype of its objects, which would slow the game several times over', () => {
  const { scene, camera, box } = stage()
  const heirs = []
  box.updateMatrix = function () {
    heirs.push(box.isPrototypeOf(this))
  }
  new SceneSnapshotter().take(scene, camera, asItStands())
  expect(heirs).toEqual([false])
})
