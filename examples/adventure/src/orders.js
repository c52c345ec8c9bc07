import { Raycaster, Vector2, Vector3 } from 'three'
import { caretaker } from './rooms/garden.js'
import { camera, canvas } from './stage.js'
import { save } from './state.js'
import { obey } from './story/puzzles.js'
import { eachFrame } from './time.js'
import { order } from './ui/panel.js'
import { isChoosing, say } from './ui/speech.js'
import { currentRoom, hero, sendHeroTo } from './world.js'

/** How near the hero stands to someone. */
const POLITE = 1.1

let acting = false

/** Runs a scene of the story, during which no order is taken. */
async function act(scene) {
  acting = true
  Object.assign(order, { verb: 'walk', item: undefined, hovered: undefined })
  await scene()
  acting = caretaker.detained = false
}

const raycaster = new Raycaster()
const thingOf = (object) => object && (object.userData.id ? object : thingOf(object.parent))

function underCursor({ clientX, clientY }) {
  raycaster.setFromCamera(new Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2), camera)
  const hit = raycaster.intersectObject(currentRoom().scenery).find(({ object }) => object.visible)
  return { point: hit?.point, thing: thingOf(hit?.object) }
}

async function walkUpTo({ position, userData: { stand } }) {
  const beside = () => hero.figure.position.clone().sub(position).setLength(POLITE).add(position)
  caretaker.detained = position === caretaker.figure.position
  sendHeroTo(stand ? new Vector3(stand[0], 0, stand[1]) : beside())
  await eachFrame(() => hero.route.length === 0)
  hero.face(position)
  if (caretaker.detained) caretaker.face(hero.figure.position)
}

function clickScene(event) {
  const { point, thing } = underCursor(event)
  const { verb, item } = order
  if (!thing) {
    Object.assign(order, { verb: 'walk', item: undefined })
    return point && sendHeroTo(point)
  }
  return act(async () => {
    await walkUpTo(thing)
    await obey(verb, [item, thing.userData.id].filter(Boolean))
  })
}

function clickItem(clicked) {
  const verb = order.verb === 'walk' ? 'look' : order.verb
  const { item } = order
  if (!item && (verb === 'use' || verb === 'give')) order.item = clicked
  else void act(() => obey(verb, [item, clicked].filter(Boolean)))
}

function clickPanel({ target: { id, dataset } }) {
  if (dataset.verb) Object.assign(order, { verb: dataset.verb, item: undefined })
  else if (dataset.item) clickItem(Number(dataset.item))
  else if (id === 'save') {
    save()
    void act(() => say('saved'))
  }
}

export function takeOrders() {
  const unlessActing = (listener) => (event) => acting || listener(event)
  canvas.addEventListener('click', unlessActing(clickScene))
  canvas.addEventListener(
    'pointermove',
    unlessActing((event) => (order.hovered = underCursor(event).thing?.userData.id)),
  )
  canvas.addEventListener('pointerleave', () => (order.hovered = undefined))
  document.querySelector('#panel').addEventListener('click', unlessActing(clickPanel))
}

/** Whether the player has to wait: for a walk, a line of speech or a cutscene. */
export const isBusy = () => (acting && !isChoosing()) || hero.route.length > 0
