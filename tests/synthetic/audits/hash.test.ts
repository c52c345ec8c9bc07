import * as THREE from 'three'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { sceneHash, sceneOutline } from 'vitest-playthrough/audits'
import { batchAt, box, instancesAt, sceneOf, skinned } from '../world/scenes.ts'

/** Its geometry is spelled out, so that the golden values do not hang on three's generators. */
function wedge(name, material = new THREE.MeshStandardMaterial()) {
  const position = new THREE.Float32BufferAttribute([0, 0, 0, 1, 0, 0, 0, 1, 0.1, 1, 1, 0], 3)
  const geometry = new THREE.BufferGeometry().setAttribute('position', position).setIndex([0, 1, 2, 2, 1, 3])
  return Object.assign(new THREE.Mesh(geometry, material), { name })
}

function level() {
  const map = new THREE.DataTexture(new Uint8Array([1, 2, 3, 4]), 1, 1)
  const door = wedge('door', new THREE.MeshStandardMaterial({ map, roughness: 0.5 }))
    .translateX(1 / 64)
    .rotateY(Math.PI / 6)
  door.material.color.setRGB(1, 0.5, 0)
  const coins = instancesAt(wedge('coins'), [
    [1, 0, 0],
    [2, 0, 0],
  ])
  coins.setColorAt(0, new THREE.Color(1, 0, 0))
  const grass = instancesAt(
    wedge('grass'),
    Array.from({ length: 1500 }, (_, i) => [i / 3, 0, 0]),
  )
  const water = wedge(
    'water',
    new THREE.ShaderMaterial({
      vertexShader: 'a',
      fragmentShader: 'b',
      uniforms: { tide: { value: new THREE.Vector2(1, 2) } },
    }),
  )
  const [rocks, ghost] = [
    batchAt(wedge('rocks'), [
      [0, 0, 3],
      [0, 0, 4],
    ]),
    skinned(wedge('ghost')),
  ]
  const [lamp, sun, hall] = [new THREE.PointLight(0xffffff, 2, 9), new THREE.DirectionalLight(), new THREE.Group()]
  const scene = sceneOf(
    hall.add(door),
    coins,
    grass,
    rocks,
    ghost,
    water,
    lamp,
    sun,
    new THREE.PerspectiveCamera(),
    new THREE.Sprite(),
  )
  scene.fog = new THREE.Fog(0, 1, 50)
  return { scene, hall, door, coins, grass, rocks, ghost, water, lamp, sun }
}

// Users have committed hashes and outlines. If one of these fails, mend the code: never the value.
describe('the stored format', () => {
  test('of a hash', () => expect(sceneHash(level().scene)).toMatchInlineSnapshot(`"v1-bc36f4d43ebbf711"`))
  test('of an outline', () => expect(sceneOutline(level().scene)).toMatchFileSnapshot('outline-1.txt'))
  test('of numbers', () => {
    const values = [
      -0,
      -1e-9,
      0.1 + 0.2,
      1 / 64,
      -1 / 64,
      0.000005,
      0.0000056,
      999999.999999999,
      123456785,
      1e30,
      NaN,
      -Infinity,
    ]
    const written = values.map(
      (renderOrder) => sceneOutline(Object.assign(new THREE.Group(), { renderOrder })).match(/renderOrder (.*)/)?.[1],
    )
    expect(written).toEqual([
      undefined,
      undefined,
      '0.3',
      '0.01562',
      '-0.01562',
      undefined,
      '0.00001',
      '1000000',
      '123456780',
      '1e+30',
      'NaN',
      '-Infinity',
    ])
  })
})

const moved = new THREE.Matrix4().makeTranslation(0, 0.001, 0)
test.each([
  ['a vertex', ({ door }) => (door.geometry.attributes.position.array[4] += 0.0001), '"door"'],
  ['a winding', ({ door }) => door.geometry.index.array.reverse(), '"door"'],
  ['a draw range', ({ door }) => door.geometry.setDrawRange(0, 3), '"door"'],
  ['a position', ({ door }) => door.translateZ(0.0001), '"door"'],
  ['a rotation', ({ door }) => door.rotateX(0.001), '"door"'],
  ['a scale', ({ hall }) => hall.scale.setX(-1), 'Group'],
  ['a parent', ({ scene, door }) => scene.children.splice(1, 0, door.removeFromParent()), '"door"'],
  ['a name', ({ door }) => (door.name = 'gate'), '"gate"'],
  ['visibility', ({ door }) => (door.visible = false), '"door" hidden'],
  ['a colour', ({ door }) => (door.material.color.b += 0.001), '"door"'],
  ['a side', ({ door }) => (door.material.side = THREE.DoubleSide), '"door"'],
  ['a texel', ({ door }) => door.material.map.image.data[0]++, '"door"'],
  ['a uniform', ({ water }) => water.material.uniforms.tide.value.x++, '"water"'],
  ['an instance', ({ coins }) => coins.setMatrixAt(1, moved), '"coins" instance 1'],
  ["an instance's colour", ({ coins }) => coins.setColorAt(1, new THREE.Color(0, 1, 0)), '"coins" instance 1'],
  ['one instance of many', ({ grass }) => grass.setMatrixAt(1400, moved), '"grass" instances 1024 to 1499'],
  ['a batched instance', ({ rocks }) => rocks.setVisibleAt(1, false), '"rocks" instance 1 hidden'],
  ['a bone', ({ ghost }) => ghost.children[0].translateY(1), 'Bone'],
  ["a light's intensity", ({ lamp }) => (lamp.intensity += 0.01), 'PointLight'],
  ["a light's target", ({ sun }) => sun.target.translateX(1), 'DirectionalLight'],
  ['the fog', ({ scene }) => scene.fog.far++, 'Scene'],
])('%s changes the hash, and the outline names it', (_, change, name) => {
  const parts = level()
  const [hash, lines] = [sceneHash(parts.scene), sceneOutline(parts.scene).split('\n')]
  change(parts)
  expect(sceneHash(parts.scene)).not.toBe(hash)
  expect(
    sceneOutline(parts.scene)
      .split('\n')
      .filter((line) => !lines.includes(line))
      .join('\n'),
  ).toContain(name)
})

test.each([
  ['a render', ({ scene }) => scene.updateMatrixWorld()],
  ['a computed bounding box', ({ door }) => door.geometry.computeBoundingBox()],
  [
    'the other quaternion of the same turn',
    ({ door }) => door.quaternion.fromArray(door.quaternion.toArray().map((value) => -value)),
  ],
  ['a cloned material', ({ door }) => (door.material = door.material.clone())],
  [
    'a frozen matrix',
    ({ door }) => {
      door.updateMatrix()
      door.matrixAutoUpdate = false
    },
  ],
])('%s does not change the hash', (_, change) => {
  const parts = level()
  change(parts)
  expect(sceneHash(parts.scene)).toBe(sceneHash(level().scene))
})

test('nor does a UUID, even as a name, nor where a texture was served from', () => {
  const hashWith = (src) => {
    const mesh = box('', undefined, undefined, { map: new THREE.Texture({ src, width: 2, height: 2 }) })
    return sceneHash(Object.assign(mesh, { name: `enemy-${mesh.uuid}` }))
  }
  expect(hashWith('http://localhost:3000/a/wall.png?t=1')).toBe(hashWith('http://localhost:4000/b/wall.png'))
  expect(hashWith('http://localhost:3000/moss.png')).not.toBe(hashWith('http://localhost:3000/wall.png'))
})

test('nor does the last bit of sin and cos', () => {
  const ring = () =>
    sceneOf(
      ...Array.from({ length: 120 }, (_, i) => {
        const degree = 3 * i
        const angle = (degree * Math.PI) / 180
        const mesh = new THREE.Mesh(new THREE.SphereGeometry(1 + degree / 64, 12, 8)).rotateY(angle)
        // Half of 1/32 is 0.015625, which sits on the edge of ordinary rounding.
        mesh.position.set(Math.sin(angle) / 32, Math.cos(angle) * 1000, Math.sin(angle) * 2e6)
        return mesh
      }),
    )
  const exact = ring()
  onTestFinished(() => vi.unstubAllGlobals())
  const { sin, cos } = Math
  for (const error of [1 + Number.EPSILON, 1 - Number.EPSILON]) {
    // Every engine is exact at 1 and -1.
    const nudge = (value) => (Math.abs(value) === 1 ? value : value * error)
    vi.stubGlobal(
      'Math',
      Object.create(Math, {
        sin: { value: (x) => nudge(sin(x)) },
        cos: { value: (x) => nudge(cos(x)) },
      }),
    )
    const off = ring()
    expect(off.children[10].position.x).not.toBe(exact.children[10].position.x)
    expect(sceneHash(off)).toBe(sceneHash(exact))
  }
})

test('a name cannot forge a line', () => {
  expect(sceneOutline(Object.assign(new THREE.Group(), { name: 'a\n  Mesh\u009b' }))).toBe(
    'scene outline 1\nGroup "a\\n  Mesh\\u009b"\n',
  )
})
