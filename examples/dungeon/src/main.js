import { PerspectiveCamera, WebGLRenderer } from 'three'
import { buildDungeon } from './dungeon.js'
import { loadKit } from './kit.js'
import { createRandom } from './random.js'
import { SHEETS } from './sheets.js'
import { STATES, THEMES } from './themes.js'
import { createWalker } from './walker.js'

const query = new URLSearchParams(location.search)
const menu = document.querySelector('#menu')

/** Fills in one of the menu's lists, and returns what the address asks for. */
function choice(name, values) {
  const chosen = values.includes(query.get(name)) ? query.get(name) : values[0]
  const select = menu.querySelector(`[name=${name}]`)
  for (const value of values)
    select.append(Object.assign(document.createElement('option'), { value, textContent: value }))
  select.value = chosen
  return chosen
}

// A development server answers for a missing file with this page, which is not JSON either.
const readFile = (file) =>
  fetch(file)
    .then((response) => response.json())
    .catch(() => undefined)

const state = choice('state', STATES)
const dungeon = buildDungeon({
  sheet: choice('sheet', Object.keys(SHEETS)),
  theme: choice('theme', Object.keys(THEMES)),
  state,
  kit: await loadKit(state, readFile),
  random: createRandom(query.get('seed') || Math.random()),
})

const camera = new PerspectiveCamera(65, 1, 0.05, 60)
const walker = createWalker(camera, dungeon)
const renderer = new WebGLRenderer()
document.body.append(renderer.domElement)

function resize() {
  renderer.setSize(innerWidth, innerHeight)
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
}
resize()
addEventListener('resize', resize)

const held = new Set()
const axis = (plus, minus) => (menu.hidden ? held.has(plus) - held.has(minus) : 0)
addEventListener('keydown', (event) => held.add(event.code))
addEventListener('keyup', (event) => held.delete(event.code))
// A key that comes up in another window sends no keyup here.
addEventListener('blur', () => held.clear())
addEventListener('mousemove', (event) => document.pointerLockElement && walker.look(event.movementX, event.movementY))
document.addEventListener('pointerlockchange', () => (menu.hidden = document.pointerLockElement !== null))
document.querySelector('#enter').addEventListener('click', () => renderer.domElement.requestPointerLock())
menu.hidden = false

let last
renderer.setAnimationLoop((now) => {
  walker.walk(axis('KeyD', 'KeyA'), axis('KeyW', 'KeyS'), Math.min((now - (last ?? now)) / 1000, 0.05))
  last = now
  for (const relic of dungeon.relics) if (relic.position.distanceTo(walker.feet) < 1.5) relic.visible = false
  const found = dungeon.relics.filter((relic) => !relic.visible).map((relic) => relic.name)
  const hud = document.querySelector('#relics')
  const text = `Found: ${found.join(', ') || 'nothing'}`
  if (hud.textContent !== text) hud.textContent = text
  renderer.render(dungeon.scene, camera)
})
