// A game that loads two files. The query says how it keeps Play from working before they are there, if it does.
import * as THREE from 'three'

const query = new URLSearchParams(location.search)
const guard = query.get('guard')
const [play, status] = ['play', 'status'].map((id) => document.getElementById(id))
const [renderer, scene, camera] = [new THREE.WebGLRenderer(), new THREE.Scene(), new THREE.PerspectiveCamera()]
const draw = () => renderer.setAnimationLoop(() => renderer.render(scene, camera))
if (!query.has('dark')) draw()

const arrived = []
const loading = ['level', 'rules'].map((name) =>
  fetch(`./${name}.json`)
    .then((response) => response.json())
    .then((file) => {
      arrived.push(file)
      return file
    }),
)
let level
play.disabled = guard === 'disabled'
play.addEventListener('click', () => {
  if (guard === 'ignores' && !level) return
  status.textContent = guard === 'none' ? level.name : level?.name
  play.hidden = true
})

const files = await Promise.all(loading)
level = (query.has('by-arrival') ? arrived : files)[0]
scene.add(Object.assign(new THREE.Object3D(), { name: level.name }))
window.engine = { level }
play.disabled = false
draw()
