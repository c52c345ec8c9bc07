import * as THREE from 'three'
import { createWorld } from './world.js'

const query = new URLSearchParams(location.search)
const world = createWorld({ birds: Number(query.get('birds')), flocks: query.has('flocks') })
if (query.has('empty')) Object.assign(world, { scene: new THREE.Scene(), update: () => world.frames++ })
window.world = world

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
const canvas = document.body.appendChild(renderer.domElement)
const counter = document.querySelector('#seen')

canvas.addEventListener('click', () => canvas.requestPointerLock())
addEventListener('keydown', ({ code }) => world.keys.add(code))
addEventListener('keyup', ({ code }) => world.keys.delete(code))
addEventListener('mousemove', ({ movementX, movementY }) => {
  if (document.pointerLockElement === canvas) world.look(movementX, movementY)
})

let shown = 0
renderer.setAnimationLoop(() => {
  world.update(1 / 60)
  if (world.seen !== shown) counter.textContent = shown = world.seen
  renderer.render(world.scene, world.camera)
})
