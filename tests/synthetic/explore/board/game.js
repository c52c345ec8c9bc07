// A board with no body. A click turns a lamp on or off, and the game is won when the top row alone is lit, so a stray
// click spoils the walkthrough until it is undone. `?faults=` switches on real bugs.
import * as THREE from 'three'

const faults = new URLSearchParams(location.search).get('faults')?.split(',') ?? []
const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.prepend(renderer.domElement)
const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight, 0.1, 50)
camera.position.set(0, 7, 3)
camera.lookAt(0, 0, 0)

const lamps = Array.from({ length: 6 }, (_, index) => {
  const lamp = new THREE.Mesh(new THREE.BoxGeometry(0.8, 0.2, 0.8), new THREE.MeshBasicMaterial({ color: 'gray' }))
  lamp.position.set((index % 3) - 1, 0, Math.floor(index / 3))
  scene.add(Object.assign(lamp, { name: index < 3 ? `top ${index + 1}` : '' }))
  return lamp
})

let isPaused = false
document.getElementById('pause').addEventListener('click', () => (isPaused = !isPaused))
document.getElementById('hint').addEventListener('click', () => {
  const lamp = lamps.slice(0, faults.includes('hint') ? 1 : 3).find(({ userData }) => !userData.isLit)
  if (lamp || faults.includes('hint')) lamp.scale.y = 2
})
renderer.domElement.addEventListener('click', ({ clientX, clientY }) => {
  const ray = new THREE.Raycaster()
  ray.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera)
  const lamp = ray.intersectObjects(lamps)[0]?.object
  if (!lamp || isPaused) return
  const sticks = faults.includes('stuck') && lamp === lamps[5]
  lamp.userData.isLit = sticks || !lamp.userData.isLit
  lamp.material.color.set(lamp.userData.isLit ? 'yellow' : 'gray')
  if (lamps.every(({ userData }, index) => Boolean(userData.isLit) === index < 3))
    document.getElementById('status').textContent = 'Solved'
})
renderer.setAnimationLoop(() => renderer.render(scene, camera))
