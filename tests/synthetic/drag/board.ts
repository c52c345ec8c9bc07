import * as THREE from 'three'
import { DragControls } from 'three/addons/controls/DragControls.js'
import { boot, type GameDefinition } from 'vitest-playthrough'

/** A board with a piece and a goal. Lengths are in squares, and `scale` turns them into the game's units. */
export interface Settings {
  camera?: 'tilted' | 'low' | 'above' | 'corner' | 'front'
  scale?: number
  fps?: number
  /** How the piece goes with the pointer. 'drop' leaves it where it is until it is let go. */
  follows?: 'plane' | 'offset' | 'controls' | 'relative' | 'drop' | 'never'
  events?: 'pointer' | 'mouse' | 'touch'
  lift?: number
  /** The time constant of the piece in seconds, and its top speed. */
  lag?: number
  speed?: number
  spring?: boolean
  bobs?: boolean
  snaps?: boolean
  /** Squares a pixel, for 'relative'. */
  gain?: number
  /** The piece keeps its z, or cannot pass this x. */
  rail?: boolean
  wall?: number
  /** Seconds for which it must be pressed before it moves. */
  longPress?: number
  goal?: [x: number, z: number]
  goalMoves?: 'line' | 'circle'
  pieceMoves?: boolean
  instanced?: boolean
  /** The piece is a cone that has glided to the middle, and so is all but exactly there. */
  cone?: boolean
  /** Radians by which the whole board leans. */
  lean?: number
  html?: string
}

const EYES = { tilted: [0, 11, 9], low: [1, 4, 13], above: [0, 16, 0.001], corner: [10, 9, 10], front: [0, 0, 14] }

function startBoard(container: HTMLElement, settings: Settings) {
  const { camera: rig = 'tilted', scale = 1, follows = 'plane', events = 'pointer', lift = 1, lag = 0 } = settings
  const { goal: [goalX, goalZ] = [3, -2], wall = Infinity, gain = 0.02, longPress = 0 } = settings
  const renderer = new THREE.WebGLRenderer()
  renderer.setSize(innerWidth, innerHeight)
  const canvas = container.appendChild(renderer.domElement)
  canvas.style.cssText += 'position: fixed; inset: 0; touch-action: none'
  container.insertAdjacentHTML('beforeend', settings.html ?? '')
  const aspect = innerWidth / innerHeight
  const half = 7 * scale * Math.max(1, 1 / aspect)
  const camera =
    rig === 'corner'
      ? new THREE.OrthographicCamera(-half * aspect, half * aspect, half, -half, scale, 100 * scale)
      : new THREE.PerspectiveCamera(aspect > 1 ? 45 : 85, aspect, 0.1 * scale, 100 * scale)
  camera.position.fromArray(EYES[rig]).multiplyScalar(scale)
  camera.lookAt(0, 0, 0)
  const scene = new THREE.Scene()
  const board = new THREE.Group()
  board.scale.setScalar(scale)
  board.rotation.x = rig === 'front' ? Math.PI / 2 : (settings.lean ?? 0)
  scene.add(board)

  function add<Part extends THREE.Object3D>(name: string, part: Part, x: number, y: number, z: number) {
    part.name = name
    part.position.set(x, y, z)
    board.add(part)
    return part
  }
  const box = (...size: number[]) => new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshBasicMaterial())
  add('board', box(12, 0.2, 9), 0, -0.1, 0)
  const goal = add('goal', box(1, 0.05, 1), goalX, 0.03, goalZ)
  const piece = add('piece', box(0.8, 0.8, 0.8), -3, 0.4, 2)
  if (settings.cone) {
    Object.assign(piece, { geometry: new THREE.ConeGeometry(0.6, 0.8, 24) })
    piece.position.set(1e-21, 0.4, 0)
  }
  const crowd = settings.instanced && add('crowd', new THREE.InstancedMesh(piece.geometry, piece.material, 2), 0, 0, 0)
  if (crowd) crowd.setMatrixAt(0, new THREE.Matrix4().setPosition(0, 0.4, 0))
  piece.visible = !crowd

  /** How far from the goal, across the board, the piece was at each drop. */
  const misses: number[] = []
  const wanted = piece.position.clone()
  const velocity = new THREE.Vector3()
  const raycaster = new THREE.Raycaster()
  let held: { offset: THREE.Vector3; from: THREE.Vector3; x: number; y: number; time: number } | undefined
  let time = 0

  function onBoard({ clientX, clientY }, height: number) {
    raycaster.setFromCamera(new THREE.Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2), camera)
    const ray = raycaster.ray.clone().applyMatrix4(board.matrixWorld.clone().invert())
    return (
      ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0), -height), new THREE.Vector3()) ?? wanted.clone()
    )
  }
  function press(at) {
    const offset = piece.position.clone().sub(onBoard(at, 0))
    if (raycaster.intersectObject(piece).length === 0 || follows === 'never') return
    held = { offset, from: piece.position.clone(), x: at.clientX, y: at.clientY, time }
  }
  function move(at) {
    if (held && time - held.time < longPress) held = undefined
    if (!held) return
    if (follows === 'relative')
      wanted
        .set(at.clientX - held.x, 0, at.clientY - held.y)
        .multiplyScalar(gain)
        .add(held.from)
    else wanted.copy(onBoard(at, 0))
    if (follows === 'offset') wanted.add(held.offset)
    if (settings.snaps) wanted.round()
    if (settings.rail) wanted.z = held.from.z
    wanted.x = Math.min(wanted.x, wall)
  }
  function release() {
    if (!held) return
    held = undefined
    if (follows === 'drop') piece.position.copy(wanted)
    misses.push(Math.hypot(piece.position.x - goal.position.x, piece.position.z - goal.position.z))
    wanted.copy(piece.position)
  }

  if (follows === 'controls') {
    const controls = new DragControls([piece], camera, canvas)
    controls.addEventListener('dragend', () => {
      const [a, b] = [piece, goal].map((each) => each.getWorldPosition(new THREE.Vector3()).project(camera).setZ(0))
      const isSquare = rig === 'above' || rig === 'front'
      misses.push(isSquare ? piece.position.clone().sub(goal.position).setY(0).length() : 7 * a.distanceTo(b))
    })
  } else {
    const types = events === 'touch' ? ['start', 'move', 'end'] : ['down', 'move', 'up']
    for (const [index, listener] of [press, move, release].entries())
      canvas.addEventListener(events + types[index], (event) => listener(event.changedTouches?.[0] ?? event))
    canvas.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && release())
  }

  function follow(dt: number) {
    const height = 0.4 + (held ? lift + (settings.bobs ? 0.1 * Math.sin(8 * time) : 0) : 0)
    const way = (follows === 'drop' ? piece.position : wanted).clone().setY(height).sub(piece.position)
    if (settings.spring)
      piece.position.addScaledVector(velocity.addScaledVector(way, 90 * dt).multiplyScalar(Math.exp(-7 * dt)), dt)
    else piece.position.add(way.multiplyScalar(1 - Math.exp(-dt / lag)).clampLength(0, (settings.speed ?? 1e9) * dt))
  }

  renderer.setAnimationLoop((now) => {
    const dt = now / 1000 - time
    time += dt
    if (settings.goalMoves === 'line') goal.position.x = goalX - 1.2 * time
    if (settings.goalMoves === 'circle') goal.position.set(2 + 2 * Math.cos(time), 0.03, 2 * Math.sin(time) - 1)
    if (settings.pieceMoves && !held && misses.length === 0) wanted.x = -3 + 1.5 * time
    if (follows !== 'controls') follow(dt)
    piece.updateMatrix()
    if (crowd) crowd.setMatrixAt(1, piece.matrix)
    if (crowd) crowd.instanceMatrix.needsUpdate = true
    renderer.render(scene, camera)
  })
  return { misses, piece, goal, board }
}

export const bootBoard = (settings: Settings, definition: Partial<GameDefinition<any>> = {}) =>
  boot({ start: (container) => startBoard(container, settings), fps: settings.fps, ...definition })
