import { onEvery } from '../events.js'
import { GRAB_REACH, hands } from '../player/hands.js'
import { digitOf, owns, toolbelt } from '../player/toolbelt.js'
import { TOOLS } from '../player/tools.js'
import { sight } from '../player/view.js'
import { progress, TASKS } from '../tasks.js'
import { nameOf, phrase, words } from './language.js'

const LOG_LINES = 5
/** The HUD need not keep up with the frame rate, and finding what is aimed at costs a ray. */
const REFRESH_SECONDS = 0.1

const [aimed, held, log, hotbar, tasks] = ['aimed', 'held', 'log', 'hotbar', 'tasks'].map((id) =>
  document.getElementById(id),
)

function append(parent, tag, text) {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }))
}

const taskLines = TASKS.map((task) => append(tasks, 'li', words.tasks[task]))
const slots = TOOLS.map((tool) => {
  const slot = append(hotbar, 'li', '')
  append(slot, 'kbd', String(digitOf(tool)))
  append(slot, 'span', nameOf(tool.id))
  return slot
})

function write(element, property, value) {
  if (element[property] !== value) element[property] = value
}

function describeHeld({ item }) {
  if (!item) return ''
  return item.litres ? phrase(words.holding, { name: nameOf(item.kind), litres: item.litres }) : nameOf(item.kind)
}

function slotClass(tool) {
  if (tool === toolbelt.tool) return 'chosen'
  return owns(tool) ? '' : 'missing'
}

let sinceRefresh = Infinity

export function updateHud(dt) {
  sinceRefresh += dt
  if (sinceRefresh < REFRESH_SECONDS) return
  sinceRefresh = 0
  const thing = sight(GRAB_REACH)?.thing
  write(aimed, 'textContent', thing ? nameOf(thing.kind) : '')
  write(held, 'textContent', describeHeld(hands))
  TASKS.forEach((task, i) => write(taskLines[i], 'className', progress.done.has(task) ? 'done' : ''))
  TOOLS.forEach((tool, i) => write(slots[i], 'className', slotClass(tool)))
}

onEvery(({ type, itemId, data }) => {
  sinceRefresh = Infinity
  if (type === 'rebuilt') log.replaceChildren()
  if (!words.events[type]) return
  append(log, 'li', phrase(words.events[type], { name: nameOf(itemId), ...data }))
  if (log.children.length > LOG_LINES) log.firstElementChild.remove()
})
