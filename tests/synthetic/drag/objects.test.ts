import { expect, test } from 'vitest'
import { bootBoard, type Settings } from './board.ts'

/** More rates make a deeper search. */
const RATES = (process.env.DRAG_FPS ?? '30').split(',').map(Number)
const atRates = (all: Settings[]) => all.flatMap((settings) => RATES.map((fps) => ({ fps, ...settings })))

test.for(
  atRates([
    { lift: 2 },
    { camera: 'low', follows: 'offset', scale: 100, events: 'mouse' },
    { camera: 'corner', lag: 0.4, scale: 0.01, bobs: true },
    { lean: 0.5, lift: 1.5 },
    { camera: 'front', speed: 3 },
    { spring: true },
    { cone: true },
    { follows: 'controls' },
    { follows: 'controls', camera: 'above' },
    { follows: 'controls', camera: 'front' },
    { follows: 'relative', gain: 0.08 },
    { follows: 'relative', gain: 0.012, camera: 'corner', goal: [1, 0] },
    { snaps: true, lag: 0.05 },
    { snaps: true, goal: [-2, 2], lift: 0 },
    { rail: true, goal: [3, 2] },
    { follows: 'drop' },
    { pieceMoves: true },
    {
      html: '<div style="position: fixed; left: 600px; top: 300px; width: 80px; height: 120px; background: red"></div>',
    },
  ]),
)('the piece is let go at the middle of its goal: %j', async (settings) => {
  const { game, player } = await bootBoard(settings)
  await player.drag('piece', { to: 'goal' })
  expect(game.handle.misses).toHaveLength(1)
  expect(game.handle.misses[0]).toBeLessThan(0.12)
})

test.for(
  atRates([
    { goalMoves: 'line' },
    { goalMoves: 'line', lag: 0.25, follows: 'offset' },
    { goalMoves: 'circle', lag: 0.15 },
    { goalMoves: 'circle', follows: 'drop' },
    { goalMoves: 'circle', follows: 'controls', camera: 'above' },
  ]),
)('the piece is let go on a goal that moves: %j', async (settings) => {
  const { game, player } = await bootBoard(settings)
  await player.drag('piece', { to: 'goal' })
  expect(game.handle.misses).toHaveLength(1)
  expect(game.handle.misses[0]).toBeLessThan(0.15)
  expect(game.time).toBeLessThan(5)
})

test.for(atRates([{ events: 'touch' }, { follows: 'controls' }, { events: 'touch', longPress: 0.4, lag: 0.1 }]))(
  'a finger drags it too: %j',
  async (settings) => {
    const { game, player } = await bootBoard(settings, { touch: true })
    await player.drag('piece', { to: 'goal' })
    expect(game.handle.misses).toHaveLength(1)
    expect(game.handle.misses[0]).toBeLessThan(0.15)
  },
)

test('one instance is dragged past another, to a point', async () => {
  const { game, player } = await bootBoard({ instanced: true })
  const spot = game.spots('crowd').find(({ instance }) => instance === 1)
  await player.drag(spot, { to: [3, 0, -2] })
  expect(game.handle.misses[0]).toBeLessThan(0.12)
})

const PANEL = '<div id="menu" style="position: fixed; inset: 0; background: black"></div>'

test.for<[Settings, RegExp]>([
  [{ follows: 'never' }, /"piece" never followed the cursor, and nothing changed when that was let go on "goal"/],
  [{ wall: 1 }, /"piece" followed the cursor, but stopped 2(\.\d+)? from "goal"/],
  [{ rail: true }, /stopped 4(\.\d+)? from "goal"/],
  [{ html: PANEL }, /cannot take hold of "piece": it is under div#menu/],
  [{ goal: [40, 0] }, /cannot drag to "goal": it is off the screen/],
])('a drag that fails says why, and lets go: %j', async ([settings, message]) => {
  const { game, player } = await bootBoard({ fps: 30, ...settings })
  let buttons = 0
  for (const type of ['mousedown', 'mouseup']) game.window.addEventListener(type, (event) => (buttons = event.buttons))
  await expect(player.drag('piece', { to: 'goal' })).rejects.toThrow(message)
  await game.tick()
  expect(buttons).toBe(0)
})

test('bad arguments are named', async () => {
  const { player } = await bootBoard({ html: '<p id="tray">a</p><p>b</p>' })
  await expect(player.drag('piece')).rejects.toThrow('`to` is undefined')
  await expect(player.drag('piece', { onto: 'goal' })).rejects.toThrow('no option "onto"')
  await expect(player.drag('piece', { to: 'gaol' })).rejects.toThrow('"gaol"')
  await expect(player.drag('piece', { to: '#tray' })).rejects.toThrow('write { selector: "#tray" }')
  await expect(player.drag('piece', { to: 'piece' })).rejects.toThrow('to itself')
  await expect(player.drag([0, 0, 0], { to: 'goal' })).rejects.toThrow('is a place')
  await expect(player.drag({ selector: '#1' }, { to: 'goal' })).rejects.toThrow('not a valid CSS selector')
  await expect(player.drag('piece', { to: { selector: 'p' } })).rejects.toThrow('"p" is 2 elements')
  await expect(player.drag('piece', { to: { selector: '#bin' } })).rejects.toThrow('it is not on the page')
})

test('under pointer lock the view carries the piece', async () => {
  const { game, player } = await bootBoard({ follows: 'never', fps: 30 })
  const { camera, document, handle } = game
  camera.rotation.reorder('YXZ')
  document.onclick = () => void document.querySelector('canvas').requestPointerLock()
  document.onmousemove = ({ movementX, movementY }) => {
    if (!document.pointerLockElement) return
    camera.rotation.y -= movementX / 500
    camera.rotation.x -= movementY / 500
  }
  await player.click('canvas')
  await game.tick(3)
  await expect(player.drag('piece', { to: 'goal' })).rejects.toThrow('"piece" did not follow the view')
  await game.tick()

  const crate = Object.assign(handle.piece.clone(), { name: 'crate' })
  game.scene.add(camera, crate.translateX(2))
  document.onmousedown = () => camera.attach(crate)
  document.onmouseup = () => game.scene.attach(crate)
  await game.tick()
  await player.drag('crate', { to: 'goal' })
  const [a, b] = ['crate', 'goal'].map((name) => game.positionOf(name).project(camera).setZ(0))
  expect(a.distanceTo(b)).toBeLessThan(0.02)
  expect(crate.parent).toBe(game.scene)
})

test('a target that swaps places with the piece is not chased', async () => {
  const { game, player } = await bootBoard({ lift: 0, goal: [0, 2], fps: 30 })
  const { piece, goal } = game.handle
  let [room, swaps] = [piece.position.x, 0]
  game.window.setInterval(() => {
    if (piece.position.distanceTo(goal.position) > 0.7) return
    ;[room, goal.position.x] = [goal.position.x, room]
    swaps++
  }, 10)
  await player.drag('piece', { to: 'goal' })
  expect(swaps).toBe(1)
  expect(piece.position.x).toBeCloseTo(0, 1)
})
