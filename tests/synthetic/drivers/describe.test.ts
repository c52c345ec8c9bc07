import * as THREE from 'three'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { shed } from './shed.ts'

const coloured = (color) => new THREE.Mesh(new THREE.SphereGeometry(), new THREE.MeshBasicMaterial({ color }))

const crowded = shed((world) => {
  const { scene, box } = world
  for (let row = 0; row < 3; row++)
    for (let column = 0; column < 3; column++) box(`plot (${row}/${column})`, row, -1, -column)
  scene.add(coloured('red'), Object.assign(coloured('blue'), { userData: { kind: 'it\'s "gold"' } }))
  const hero = new THREE.Group().add(coloured('green')).translateZ(-5)
  scene.add(hero)
  world.hero = hero
  world.update = () => hero.translateX(0.01)
  const sliders = '<div class="lil-gui"><button>Fog</button><button>Bloom</button></div>'
  document.body.insertAdjacentHTML(
    'afterbegin',
    `<div id="tuning" class="lil-gui">${sliders}</div><button id="play">Play</button>`,
  )
})

test('numbered names and a debug panel each take one line, and a filter opens them', async () => {
  const { game } = await boot(crowded)
  const text = game.describe()
  expect(text.match(/.*"plot \(.*/g)).toEqual([expect.stringMatching(/"plot \(0\/0\)" to "plot \(2\/2\)".*×9/)])
  expect(text.match(/.*Bloom.*/g)).toEqual(['  #tuning  "FogBloom"'])
  expect(text).toContain('#play')
  expect(game.describe('PLOT').match(/"plot/g)).toHaveLength(9)
  expect(game.describe(/Bloom/)).toMatch(/Buttons:\n.*"Bloom"[^\n]*$/)
  expect(game.describe('dragon')).toContain('Nothing matches "dragon"')
  expect(() => game.describe(7)).toThrow('A filter is a string or a RegExp, not 7')
})

test('the entries that it prints can be pasted, and pick what they stand for', async () => {
  const first = await boot(crowded)
  await first.game.tick(10)
  const [, code] = first.game.describe().match(/To paste into the definition:\n([^]*?)\n\n/)
  await first.game.close()
  const { default: entries } = await import(`data:text/javascript,${encodeURIComponent(`export default { ${code} }`)}`)

  const { game } = await boot({ ...crowded, ...entries })
  const counts = Object.fromEntries(Object.keys(entries.names).map((name) => [name, game.findAll(name).length]))
  expect(counts).toEqual({ plot: 9, sphere_ff0000: 1, sphere_008000: 1, 'it\'s "gold"': 1 })
  expect(game.positionOf()).toEqual(game.positionOf(game.handle.hero))
  expect(game.describe()).not.toContain('To paste')
})

test.for([
  ['in the open', true, ({ box }) => box('it', 0, 0, -5)],
  ['with only a corner in view', true, ({ box }) => box('it', 2.7, 0, -5)],
  ['that fills the view from beneath', true, ({ box }) => box('it', 0, -1, 0).scale.set(5000, 0.1, 5000)],
  [
    'behind glass',
    true,
    ({ box }) => [box('it', 0, 0, -5), Object.assign(box('', 0, 0, -2).material, { transparent: true, opacity: 0.2 })],
  ],
  ['behind the camera', false, ({ box }) => box('it', 0, 0, 5)],
  ['off to the side', false, ({ box }) => box('it', 9, 0, -5)],
  ['behind a wall', false, ({ box }) => [box('it', 0, 0, -5), box('wall', 0, 0, -2)]],
  ['past the far plane', false, ({ box }) => box('it', 0, 500, -3000).scale.setScalar(50)],
  ['hidden', false, ({ box }) => (box('it', 0, 0, -5).visible = false)],
  ['on another layer', false, ({ box }) => box('it', 0, 0, -5).layers.set(2)],
])('canSee of a thing %s is %s', async ([, expected, build]) => {
  const { game } = await boot(shed(build))
  expect(game.canSee('it')).toBe(expected)
})

test('canSee takes a point', async () => {
  const { game } = await boot(shed(({ box }) => box('wall', 1, 0, -4)))
  const points = [
    [-1, 0, -8],
    [2, 0, -8],
    [0, 0, 8],
  ]
  expect(points.map((point) => game.canSee(point))).toEqual([true, false, false])
})
