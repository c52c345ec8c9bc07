import * as THREE from 'three'
import { boot, type Controls, type GameDefinition } from 'vitest-playthrough'

type Triple = [number, number, number]

/** A practice range whose controls can be set any way. Lengths are in metres, and `scale` turns them into its units. */
export interface Settings {
  look?: Controls['look']
  camera?: 'first' | 'shoulder' | 'orbit' | 'above'
  scale?: number
  fps?: number
  /** Radians a pixel, across and down. */
  sensitivity?: [number, number]
  /** The time constant of the view, in seconds. */
  smoothing?: number
  /** The view answers this many frames late. */
  delay?: number
  /** The game updates this many times a second, whatever the frame rate. */
  updateRate?: number
  pitchRange?: [number, number]
  dropsFirstMove?: boolean
  dropsMovesOver?: number
  /** What the game makes of a move of so many pixels. */
  curve?: keyof typeof CURVES
  /** Radians by which the view breathes. */
  sway?: number
  dragButton?: number
  turnRate?: number
  /** The body turns to where it walks, and not with the view. */
  freeBody?: boolean
  /** It has no listeners at all. */
  deaf?: boolean
  /** By name: the size and the middle. */
  boxes?: Record<string, [Triple, Triple]>
}

export type Range = ReturnType<typeof startRange>

const UP = new THREE.Vector3(0, 1, 0)
const GIRTH = 0.3
const CURVES = {
  straight: (pixels: number) => pixels,
  limited: (pixels: number) => THREE.MathUtils.clamp(pixels, -25, 25),
  accelerated: (pixels: number) => pixels * Math.min(3, 1 + Math.abs(pixels) / 40),
}

function startRange(container: HTMLElement, settings: Settings) {
  const { look = 'pointer-lock', camera: rig = 'first', scale = 1, smoothing = 0, delay = 0, sway = 0 } = settings
  const { pitchRange = [-1.5, 1.5], dropsMovesOver = Infinity, dragButton = 0, turnRate = 2.5 } = settings
  const renderer = new THREE.WebGLRenderer()
  renderer.setSize(innerWidth, innerHeight)
  const canvas = container.appendChild(renderer.domElement)
  const scene = new THREE.Scene()
  const aspect = innerWidth / innerHeight
  const half = 10 * scale
  const camera =
    rig === 'above'
      ? new THREE.OrthographicCamera(-half * aspect, half * aspect, half, -half, scale, 100 * scale)
      : new THREE.PerspectiveCamera(70, aspect, 0.1 * scale, 100 * scale)
  camera.rotation.order = 'YXZ'
  const scenery = new THREE.Group()

  function box(name: string, size: Triple, at: Triple, parent: THREE.Object3D = scenery) {
    const mesh = new THREE.Mesh(
      new THREE.BoxGeometry(...size).scale(scale, scale, scale),
      new THREE.MeshBasicMaterial(),
    )
    mesh.name = name
    mesh.position.set(...at).multiplyScalar(scale)
    parent.add(mesh)
    return mesh
  }
  box('floor', [30, 1, 30], [0, -0.5, 0])
  const solids = Object.entries(settings.boxes ?? {}).map(([name, [size, at]]) => box(name, size, at))
  const body = new THREE.Group()
  body.name = 'body'
  if (rig !== 'first') box('torso', [0.5, 1.75, 0.3], [0, 0.875, 0], body)
  scene.add(scenery, body, camera)

  const keys = new Set<string>()
  const cursor = new THREE.Vector2()
  const wanted = { yaw: 0, pitch: 0 }
  const view = { ...wanted }
  const history: (typeof wanted)[] = []
  const curve = CURVES[settings.curve ?? 'straight']
  let moves = 0

  /** What the game takes the player to be pointing at. */
  function pointedAt() {
    const ray = new THREE.Raycaster()
    ray.setFromCamera(look === 'cursor' || look === 'drag' ? cursor : new THREE.Vector2(), camera)
    if (look === 'turn') ray.set(body.position.clone().setY(scale), body.getWorldDirection(new THREE.Vector3()))
    return ray.intersectObject(scenery).find(({ object }) => object.visible)
  }

  const range = {
    scene,
    scenery,
    camera,
    body,
    keys,
    view,
    box,
    pointedAt,
    sensitivity: settings.sensitivity ?? [0.002, 0.002],
    presses: [] as { input: string; at?: string; frames: number }[],
    onPress: (_input: string) => {},
    onFrame: (_dt: number) => {},
  }

  function down(input: string) {
    if (keys.has(input)) return
    keys.add(input)
    if (/^Key[WASD]$/.test(input) || (look === 'pointer-lock' && !document.pointerLockElement)) return
    range.presses.push({ input, at: pointedAt()?.object.name, frames: 0 })
    range.onPress(input)
  }
  const hearing = new AbortController()
  const { signal } = hearing
  if (look === 'pointer-lock') canvas.addEventListener('click', () => void canvas.requestPointerLock(), { signal })
  addEventListener('keydown', (event) => down(event.code), { signal })
  addEventListener('keyup', (event) => keys.delete(event.code), { signal })
  canvas.addEventListener('mousedown', (event) => down(`Mouse${event.button}`), { signal })
  addEventListener('mouseup', (event) => keys.delete(`Mouse${event.button}`), { signal })
  addEventListener(
    'mousemove',
    ({ clientX, clientY, movementX, movementY }) => {
      cursor.set((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight)
      if (!(look === 'drag' ? keys.has(`Mouse${dragButton}`) : document.pointerLockElement)) return
      if ((moves++ === 0 && settings.dropsFirstMove) || Math.hypot(movementX, movementY) > dropsMovesOver) return
      wanted.yaw -= curve(movementX) * range.sensitivity[0]
      wanted.pitch = THREE.MathUtils.clamp(wanted.pitch - curve(movementY) * range.sensitivity[1], ...pitchRange)
    },
    { signal },
  )
  if (settings.deaf) hearing.abort()

  const axis = (more: string, less: string) => Number(keys.has(more)) - Number(keys.has(less))

  function walk(dt: number) {
    const step = new THREE.Vector3(look === 'turn' ? 0 : axis('KeyD', 'KeyA'), 0, axis('KeyS', 'KeyW'))
    step.applyAxisAngle(UP, view.yaw).setLength(3.5 * scale * dt)
    if (!settings.freeBody) body.rotation.y = view.yaw + Math.PI
    else if (step.lengthSq() > 0) body.rotation.y = Math.atan2(step.x, step.z)
    const blocks = solids.map((solid) => new THREE.Box3().setFromObject(solid).expandByScalar(GIRTH * scale))
    const isBlocked = (at: THREE.Vector3) =>
      blocks.some((block) => [0.4, 1.2].some((y) => block.containsPoint(at.clone().setY(y * scale))))
    for (const part of [step.clone().setX(0), step.setZ(0)])
      if (!isBlocked(part.add(body.position))) body.position.copy(part)
  }

  let time = 0
  function update(dt: number) {
    time += dt
    if (look === 'turn') wanted.yaw += axis('KeyA', 'KeyD') * turnRate * dt
    history.unshift({ ...wanted })
    history.length = Math.min(history.length, delay + 1)
    const share = 1 - Math.exp(-dt / smoothing)
    for (const angle of ['yaw', 'pitch'] as const) view[angle] += (history.at(-1)![angle] - view[angle]) * share
    if (keys.size > 0 || !settings.freeBody) walk(dt)
    camera.rotation.set(
      rig === 'above' ? -1 : view.pitch + sway * Math.sin(2 * time),
      view.yaw + sway * Math.sin(1.3 * time),
      0,
    )
    camera.position.copy(body.position).setY(1.6 * scale)
    camera.translateX(rig === 'shoulder' ? 0.5 * scale : 0)
    camera.translateZ({ first: 0, shoulder: 2, orbit: 4, above: 30 }[rig] * scale)
    const last = range.presses.at(-1)
    if (last && keys.has(last.input)) last.frames++
    range.onFrame(dt)
  }

  let updated = 0
  renderer.setAnimationLoop((now) => {
    const dt = settings.updateRate ? 1 / settings.updateRate : now / 1000 - updated
    for (; dt > 0 && updated + dt <= now / 1000 + 1e-9; updated += dt) update(dt)
    renderer.render(scene, camera)
  })
  update(1e-9)
  return range
}

const TANK = { forward: 'KeyW', back: 'KeyS', turnLeft: 'KeyA', turnRight: 'KeyD' }

export function bootRange(settings: Settings, definition: Partial<GameDefinition<Range>> = {}) {
  const { look, camera = 'first', fps } = settings
  return boot<Range>({
    start: (container) => startRange(container, settings),
    body: camera === 'first' ? undefined : 'body',
    fps,
    ...definition,
    controls: { look, move: look === 'turn' ? TANK : undefined, ...definition.controls },
  })
}
