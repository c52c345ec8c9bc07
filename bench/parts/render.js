// What a render adds to a game's own update and `updateMatrixWorld`.
import { cpuUsage } from 'node:process'
import * as THREE from 'three'
import { installGl } from '../../src/page/gl/index.ts'

const [MESHES, FRAMES, ROUNDS] = [300, 200, 151]

const renders = installGl({ realm: { expose: (all) => Object.assign(globalThis, all) }, patch() {}, onClose() {} })
const canvas = Object.assign(new EventTarget(), { width: 1280, height: 720 })
const renderer = new THREE.WebGLRenderer({ canvas, context: new globalThis.WebGL2RenderingContext(canvas) })
const camera = new THREE.PerspectiveCamera().translateZ(30)
const materials = [THREE.MeshStandardMaterial, THREE.MeshBasicMaterial, THREE.MeshLambertMaterial]
const shapes = [THREE.BoxGeometry, THREE.SphereGeometry, THREE.ConeGeometry]
const meshes = Array.from({ length: MESHES }, (_, i) => new THREE.Mesh(new shapes[i % 3](), new materials[i % 3]()))
const scene = new THREE.Scene().add(new THREE.HemisphereLight(), new THREE.Group().add(...meshes))

function update(frame) {
  for (let i = 0; i < MESHES; i++) {
    meshes[i].position.set(10 * Math.sin(frame / 60 + i), i / 30, 10 * Math.cos(frame / 60 + i))
    meshes[i].rotation.y = frame / 60
  }
}

function cost(draw) {
  const before = cpuUsage()
  for (let frame = 0; frame < FRAMES; frame++) {
    update(frame)
    draw()
  }
  const { user, system } = cpuUsage(before)
  return (user + system) / FRAMES
}

const bare = () => [scene.updateMatrixWorld(), camera.updateMatrixWorld()]
const ours = () => [renderer.render(scene, camera), renders.endFrame(), renders.view]
const rounds = Array.from({ length: ROUNDS }, () => [cost(bare), cost(ours)])
const [limit, taken] = rounds.sort((a, b) => a[1] / a[0] - b[1] / b[0])[ROUNDS >> 1]
console.log(`${MESHES} moving meshes: ${limit.toFixed(1)} µs a frame bare, ${taken.toFixed(1)} µs rendered`)
console.log(`ratio ${(taken / limit).toFixed(2)}`)
