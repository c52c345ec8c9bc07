import * as THREE from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'

const UP = new THREE.Vector3(0, 1, 0)

/** Moves the camera after the hero, and returns the yaw by which the keys are read. */
type Rig = (
  camera: THREE.Camera,
  canvas: HTMLCanvasElement,
  hero: THREE.Vector3,
) => (step: THREE.Vector3, dt: number) => number

const orbit: Rig = (camera, canvas, hero) => {
  const controls = Object.assign(new OrbitControls(camera, canvas), {
    enableDamping: true,
    maxPolarAngle: 1.5,
    target: hero,
  })
  return (step) => {
    camera.position.add(step)
    controls.update()
    return controls.getAzimuthalAngle()
  }
}

/** It trails behind, and the mouse cannot tilt it. */
const chase: Rig = (camera, canvas, hero) => {
  let yaw = 0
  canvas.addEventListener('click', () => void canvas.requestPointerLock())
  addEventListener('mousemove', ({ movementX }) => (yaw -= document.pointerLockElement ? 0.003 * movementX : 0))
  return (_, dt) => {
    camera.position.lerp(new THREE.Vector3(0, 3, 6).applyAxisAngle(UP, yaw).add(hero), 1 - Math.exp(-6 * dt))
    camera.lookAt(hero)
    return yaw
  }
}

/** E uses whatever the hero stands before. Returns the names of what was used. */
function startGame(container: HTMLElement, rig: Rig) {
  const renderer = new THREE.WebGLRenderer()
  renderer.setSize(innerWidth, innerHeight)
  const scene = new THREE.Scene()
  const camera = new THREE.PerspectiveCamera(55, innerWidth / innerHeight).translateY(4).translateZ(7)
  function box(name: string, size: number[], at: number[]) {
    const mesh = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(...size)), { name })
    scene.add(mesh).children.at(-1)!.position.fromArray(at)
    return mesh
  }
  box('ground', [30, 0.2, 30], [0, -0.1, 0])
  box('wall', [8, 5, 0.3], [6, 2.5, 3])
  const hero = box('hero', [0.6, 1.8, 0.4], [0, 0.9, 0])
  const things = [
    box('chest', [0.8, 0.6, 0.6], [6, 0.3, 1]),
    box('sign', [0.8, 0.5, 0.1], [-5, 2.2, -4]),
    box('gem', [0.2, 0.2, 0.2], [-5, 0.1, -1.6]),
  ]
  const follow = rig(camera, container.appendChild(renderer.domElement), hero.position)

  const keys = new Set<string>()
  const used: unknown[] = []
  function isBeforeHero({ position }: THREE.Object3D) {
    const way = position.clone().sub(hero.position).setY(0)
    return way.length() < 1.8 && way.angleTo(hero.getWorldDirection(new THREE.Vector3())) < 0.6
  }
  addEventListener('keydown', ({ code }) =>
    code === 'KeyE' ? used.push(things.find(isBeforeHero)?.name) : keys.add(code),
  )
  addEventListener('keyup', ({ code }) => keys.delete(code))

  const axis = (more: string, less: string) => Number(keys.has(more)) - Number(keys.has(less))
  const timer = new THREE.Timer()
  let yaw = 0
  renderer.setAnimationLoop((now) => {
    const dt = timer.update(now).getDelta()
    const step = new THREE.Vector3(axis('KeyD', 'KeyA'), 0, axis('KeyS', 'KeyW'))
      .applyAxisAngle(UP, yaw)
      .setLength(4 * dt)
    const facing = new THREE.Quaternion().setFromAxisAngle(UP, Math.atan2(step.x, step.z))
    if (step.lengthSq() > 0) hero.quaternion.rotateTowards(facing, 10 * dt)
    hero.position.add(step)
    yaw = follow(step, dt)
    renderer.render(scene, camera)
  })
  return used
}

test.for([
  ['drag', 30, orbit],
  ['drag', 144, orbit],
  ['pointer-lock', 60, chase],
] as const)(
  'stands before things that are high, low and by a wall, with a %s look at %d fps',
  async ([look, fps, rig]) => {
    const { game, player } = await boot({
      start: (container) => startGame(container, rig),
      body: 'hero',
      controls: { look, verbs: { use: 'KeyE' } },
      fps,
    })
    for (const name of ['chest', 'sign', 'gem']) await player.use(name)
    expect(game.handle).toEqual(['chest', 'sign', 'gem'])
  },
)
