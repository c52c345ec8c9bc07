import * as THREE from 'three'
import { expect, test } from 'vitest'
import { bootBoard } from './board.ts'

const at = (left: number, top: number, size = 60) =>
  `position: fixed; left: ${left}px; top: ${top}px; width: ${size}px; height: ${size}px; background: gray; touch-action: none`
const HTML = `<div id="card" style="${at(10, 10)}"></div><div id="slot" style="${at(280, 40, 90)}"></div>`
const [CARD, SLOT] = [{ selector: '#card' }, { selector: '#slot' }]
const DEVICES = [{ touch: false }, { touch: true }]

async function bootPage(definition = {}, settings = {}) {
  const play = await bootBoard({ html: HTML, fps: 30, ...settings }, definition)
  const [card, slot, canvas] = ['#card', '#slot', 'canvas'].map((each) => play.game.document.querySelector(each))
  function objectAt({ clientX, clientY }) {
    const raycaster = new THREE.Raycaster()
    const point = new THREE.Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2)
    raycaster.setFromCamera(point, play.game.camera)
    return raycaster.intersectObject(play.game.scene)[0]?.object.name
  }
  return { ...play, card, slot, canvas, objectAt }
}

function makeDraggable(card: HTMLElement) {
  card.draggable = true
  card.ondragstart = ({ dataTransfer }) => dataTransfer.setData('text', 'ace')
}

test.for(DEVICES)('HTML drag and drop takes an element to an element or an object: %j', async (device) => {
  const { player, card, slot, canvas, objectAt } = await bootPage(device)
  const drops = []
  makeDraggable(card)
  slot.ondragover = canvas.ondragover = (event) => event.preventDefault()
  slot.ondrop = ({ dataTransfer, offsetX, offsetY }) => drops.push([dataTransfer.getData('text'), offsetX, offsetY])
  canvas.ondrop = (event) => drops.push(objectAt(event))
  await player.drag(CARD, { to: SLOT })
  await player.drag(CARD, { to: 'goal' })
  expect(drops).toEqual([['ace', 45, 45], 'goal'])
})

test('a drop zone may show only during the drag', async () => {
  const { player, card, slot } = await bootPage()
  card.draggable = slot.hidden = true
  card.ondragstart = () => void setTimeout(() => (slot.hidden = false), 300)
  slot.ondragover = (event) => event.preventDefault()
  slot.ondrop = () => slot.append(card)
  await player.drag(CARD, { to: SLOT })
  expect(card.parentElement).toBe(slot)
})

test('a drop that is refused says why', async () => {
  const { player, card, slot } = await bootPage()
  makeDraggable(card)
  await expect(player.drag(CARD, { to: SLOT })).rejects.toThrow(
    'the drop on "#slot" was refused: no listener called preventDefault() on the dragover of div#slot',
  )
  card.addEventListener('dragstart', ({ dataTransfer }) => (dataTransfer.effectAllowed = 'move'))
  slot.ondragover = (event) => {
    event.preventDefault()
    event.dataTransfer.dropEffect = 'copy'
  }
  await expect(player.drag(CARD, { to: SLOT })).rejects.toThrow("is 'copy', and effectAllowed is 'move'")
})

test('Escape ends a drag with no drop', async () => {
  const { game, card, slot } = await bootPage()
  const heard = []
  makeDraggable(card)
  slot.ondragover = (event) => event.preventDefault()
  for (const type of ['drop', 'dragend', 'click']) game.window.addEventListener(type, () => heard.push(type))
  game.mouse.moveTo(40, 40)
  game.mouse.down()
  game.mouse.moveTo(320, 80)
  await game.tick(5)
  await game.keyboard.press('Escape')
  game.mouse.up()
  await game.tick()
  expect(heard).toEqual(['dragend'])
})

test.for(DEVICES)('an element that hangs by its corner is brought to the middle: %j', async (device) => {
  const { player, card } = await bootPage(device)
  card.style.transition = 'left 0.2s, top 0.2s'
  card.onpointerdown = ({ pointerId }) => card.setPointerCapture(pointerId)
  card.onpointermove = ({ buttons, clientX, clientY }) => {
    if (buttons) Object.assign(card.style, { left: `${clientX - 2}px`, top: `${clientY - 2}px` })
  }
  await player.drag(CARD, { to: SLOT })
  const { x, y } = card.getBoundingClientRect()
  expect(Math.hypot(x - 295, y - 55)).toBeLessThan(2)
})

test.for(DEVICES)('an element of a palette stays put, and the pointer goes to the object: %j', async (device) => {
  const { game, player, card, objectAt } = await bootPage(device)
  const drops = []
  card.onpointerdown = () =>
    game.window.addEventListener('pointerup', (event) => drops.push(objectAt(event)), { once: true })
  await player.drag(CARD, { to: 'goal' })
  expect(drops).toEqual(['goal'])
})

test('an object is let go on an element, though the canvas hears no more of the cursor there', async () => {
  const { game, player, slot } = await bootPage({}, { events: 'mouse' })
  slot.onmouseup = () => game.handle.piece.removeFromParent()
  await player.drag('piece', { to: SLOT })
  expect(game.findAll('piece')).toEqual([])
})

test('an element that nothing listens to is not dragged', async () => {
  const { player } = await bootPage()
  await expect(player.drag(CARD, { to: SLOT })).rejects.toThrow('"#card" never followed the cursor')
})

test.for(DEVICES)('a copy that hangs above the pointer and trails it is the piece: %j', async (device) => {
  const { game, player, card } = await bootPage(device)
  const { camera, scene, window, handle } = game
  const [copy, wanted] = [handle.piece.clone(), new THREE.Vector3()]
  let miss
  card.onpointerdown = () => scene.add(copy)
  window.onpointermove = ({ clientX, clientY }) => {
    const raycaster = new THREE.Raycaster()
    raycaster.setFromCamera(new THREE.Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2), camera)
    raycaster.ray.intersectPlane(new THREE.Plane(camera.up, -2), wanted)
  }
  window.onpointerup = () => (miss = copy.position.clone().sub(handle.goal.position).setY(0).length())
  window.setInterval(() => copy.position.lerp(wanted, 0.2), 30)
  await player.drag(CARD, { to: 'goal' })
  expect(miss).toBeLessThan(0.15)
})

test('a clock on the HUD is no answer to a drag, and a line that the drop writes is one', async () => {
  const { game, player, card, slot } = await bootPage({}, { follows: 'never' })
  game.window.setInterval(() => (card.textContent = game.time.toFixed(2)), 10)
  await expect(player.drag('piece', { to: 'goal' })).rejects.toThrow('never followed')
  await expect(player.drag('piece', { to: 'board' })).rejects.toThrow('never followed')
  game.window.onpointerup = () => (slot.textContent = 'Linked')
  await player.drag('piece', { to: 'goal' })
  expect(game.log.toText()).toContain('"piece" never followed the cursor, which was let go on "goal"')
})
