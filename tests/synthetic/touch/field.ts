import * as THREE from 'three'
import { boot, type GameDefinition } from 'vitest-playthrough'

/** A field with a wall between the hero and a chest, steered by a stick. Lengths are in metres, times `scale`. */
export interface Settings {
  stick?: 'fixed' | 'floating' | 'trailing' | 'picture' | 'half'
  events?: 'touch' | 'pointer'
  camera?: 'above' | 'corner' | 'first'
  /** What up on the stick means. Under 'tank', across turns the hero. Under 'side', nothing. */
  frame?: 'camera' | 'world' | 'tank' | 'side'
  deadZone?: number
  /** It knows only so many directions. */
  ways?: number
  lag?: number
  mirrored?: boolean
  scale?: number
  fps?: number
  /** The page leaves out `touch-action: none`. */
  pans?: boolean
  /** The wall runs all the way across, and is low enough to jump. */
  hurdle?: boolean
}

const RANGE = 45
const STICKS = {
  fixed: 'left: 20px; bottom: 20px; width: 100px; height: 100px; background: gray',
  picture: 'left: 20px; bottom: 20px; width: 100px; height: 100px; background: gray; pointer-events: none',
  floating: 'left: 0; top: 0; width: 50%; height: 100%',
  trailing: 'left: 0; bottom: 0; width: 50%; height: 50%; opacity: 0',
  half: 'display: none',
}

function startField(container: HTMLElement, settings: Settings) {
  const { stick: kind = 'fixed', events = 'touch', camera: rig = 'above', frame = 'camera', scale = 1 } = settings
  const { deadZone = 0.2, lag = 0, ways } = settings
  const renderer = new THREE.WebGLRenderer()
  renderer.setSize(innerWidth, innerHeight)
  const canvas = container.appendChild(renderer.domElement)
  const still = settings.pans ? '' : 'touch-action: none'
  canvas.style.cssText += `position: fixed; inset: 0; ${still}`
  const button = `position: fixed; right: 10px; width: 60px; height: 60px; background: gray; ${still}`
  container.insertAdjacentHTML(
    'beforeend',
    `<div id="stick" style="position: fixed; ${STICKS[kind]}; ${still}"></div>
    <div id="use" style="${button}; bottom: 10px"></div><div id="jump" style="${button}; bottom: 90px"></div>`,
  )
  const [stick, use, jump] = ['#stick', '#use', '#jump'].map((each) => container.querySelector(each))
  const scene = new THREE.Scene()
  const camera = new THREE.PerspectiveCamera(70, innerWidth / innerHeight, 0.1 * scale, 100 * scale)
  camera.rotation.order = 'YXZ'

  function box(name: string, size: number[], at: number[]) {
    const geometry = new THREE.BoxGeometry(...size).translate(0, size[1] / 2, 0).scale(scale, scale, scale)
    const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial())
    mesh.name = name
    mesh.position.fromArray(at).multiplyScalar(scale)
    scene.add(mesh)
    return mesh
  }
  box('ground', [16, 1, 20], [0, -1, 0])
  const solid = settings.hurdle ? box('wall', [16, 0.7, 2], [0, 0, 0]) : box('wall', [8, 1.5, 0.5], [0, 0, 0])
  const wall = new THREE.Box3()
    .setFromObject(solid)
    .expandByVector(new THREE.Vector3(0.3, 0, 0.3).multiplyScalar(scale))
  const chest = box('chest', [0.8, 0.8, 0.8], [1, 0, -5])
  const hero = box('hero', [0.6, 1.7, 0.6], [0, 0, 5])
  hero.visible = rig !== 'first'

  const state = { opened: 0, tapped: 0, heldFor: 0, yaw: rig === 'corner' ? Math.PI / 4 : 0, pitch: 0, jumpsOnStick: 0 }
  const tilt = new THREE.Vector2()
  const velocity = new THREE.Vector3()
  const fingers = new Map<number, { role: string; at: THREE.Vector2 }>()
  const isDown = (role: string) => [...fingers.values()].some((finger) => finger.role === role)
  let [climb, time] = [0, 0]

  function down(id: number, target: Element, at: THREE.Vector2) {
    const middle = new THREE.Vector2(70, innerHeight - 70)
    const isOnStick =
      target === stick ||
      (kind === 'half' && at.x < innerWidth / 2) ||
      (kind === 'picture' && at.distanceTo(middle) < 50)
    const role = isOnStick ? 'stick' : target.id || 'look'
    fingers.set(id, { role, at: isOnStick && /fixed|picture/.test(kind) ? middle : at })
    if (target === use && hero.position.distanceTo(chest.position) < 2 * scale) state.opened++
    if (target !== jump || climb !== 0) return
    climb = 6 * scale
    if (isDown('stick')) state.jumpsOnStick++
  }
  function move(id: number, _: Element, at: THREE.Vector2) {
    const finger = fingers.get(id)
    if (finger?.role === 'look' && rig === 'first') {
      state.yaw -= 0.006 * (at.x - finger.at.x)
      state.pitch = THREE.MathUtils.clamp(state.pitch - 0.006 * (at.y - finger.at.y), -1.4, 1.4)
      finger.at = at
    }
    if (finger?.role !== 'stick') return
    tilt.subVectors(at, finger.at).clampLength(0, RANGE)
    if (kind === 'trailing') finger.at = at.sub(tilt)
    tilt.divideScalar(RANGE)
    if (settings.mirrored) tilt.x *= -1
    if (tilt.length() < deadZone) tilt.set(0, 0)
    else if (ways) {
      const angle = (Math.round((tilt.angle() * ways) / (2 * Math.PI)) * 2 * Math.PI) / ways
      tilt.set(Math.cos(angle), Math.sin(angle))
    }
  }
  function up(id: number) {
    if (fingers.get(id)?.role === 'stick') tilt.set(0, 0)
    fingers.delete(id)
  }
  const types = events === 'touch' ? ['start', 'move', 'end', 'cancel'] : ['down', 'move', 'up', 'cancel']
  for (const [index, listener] of [down, move, up, up].entries()) {
    container.addEventListener(events + types[index], (event) => {
      for (const one of event.changedTouches ?? [event])
        listener(one.identifier ?? one.pointerId, one.target, new THREE.Vector2(one.clientX, one.clientY))
    })
  }
  canvas.addEventListener('click', ({ clientX, clientY }) => {
    const raycaster = new THREE.Raycaster()
    raycaster.setFromCamera(new THREE.Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2), camera)
    state.tapped += raycaster.intersectObject(chest).length > 0 ? 1 : 100
  })

  function walk(dt: number) {
    if (frame === 'tank') hero.rotation.y -= 2.5 * tilt.x * dt
    const yaw = { camera: state.yaw, world: 0, side: 0, tank: hero.rotation.y }[frame]
    const wanted = new THREE.Vector3(frame === 'tank' ? 0 : tilt.x, 0, frame === 'side' ? 0 : tilt.y).applyAxisAngle(
      camera.up,
      yaw,
    )
    velocity.lerp(wanted.multiplyScalar(4 * scale), 1 - Math.exp(-dt / lag))
    for (const axis of ['x', 'z']) {
      hero.position[axis] += velocity[axis] * dt
      if (wall.containsPoint(hero.position) && hero.position.y < wall.max.y) hero.position[axis] -= velocity[axis] * dt
    }
    const floor = wall.containsPoint(hero.position.clone().setY(0)) ? wall.max.y : 0
    climb -= 15 * scale * dt
    hero.position.y = Math.max(floor, hero.position.y + climb * dt)
    if (hero.position.y === floor) climb = 0
  }

  renderer.setAnimationLoop((now) => {
    const dt = now / 1000 - time
    time += dt
    if (dt > 0) walk(dt)
    if (isDown('use')) state.heldFor += dt
    camera.rotation.set(rig === 'first' ? state.pitch : -0.9, state.yaw, 0)
    camera.position.copy(hero.position).setY(hero.position.y + 1.6 * scale)
    if (rig !== 'first') camera.translateZ(12 * scale)
    renderer.render(scene, camera)
  })
  return state
}

export const field = (settings: Settings = {}): GameDefinition<any> => ({
  start: (container) => startField(container, settings),
  fps: settings.fps ?? 30,
  touch: true,
  body: settings.camera === 'first' ? undefined : 'hero',
  controls: {
    move: { stick: settings.stick === 'half' ? 'canvas' : '#stick' },
    verbs: { open: { tap: '#use' }, ...(settings.hurdle && { jump: { tap: '#jump' } }) },
  },
})

export const bootField = (settings?: Settings, definition = {}) => boot({ ...field(settings), ...definition })
