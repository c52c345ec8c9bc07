import { MathUtils } from 'three'
import { ITEM } from '../ids.js'
import { state } from '../state.js'
import { words } from './language.js'

const SLOTS = 4
const ICONS = {
  [ITEM.sandwich]: '◭',
  [ITEM.almanac]: '▤',
  [ITEM.scarf]: '≋',
  [ITEM.coin]: '◉',
  [ITEM.string]: '§',
  [ITEM.magnet]: '∩',
  [ITEM.lens]: '○',
  [ITEM.tube]: '▭',
  [ITEM.eyepiece]: '◎',
  [ITEM.fishingLine]: '∫',
  [ITEM.key]: '⚷',
}

const $ = (selector) => document.querySelector(selector)

/** The order that the player is putting together, and what the cursor is over. */
export const order = { verb: 'walk', item: undefined, hovered: undefined }

let first = 0
let drawn = ''

function button(text, data) {
  const made = Object.assign(document.createElement('button'), { textContent: text })
  Object.assign(made.dataset, data)
  return made
}

$('#verbs').append(...Object.entries(words.verbs).map(([verb, text]) => button(text, { verb })))
$('#earlier').addEventListener('click', () => first--)
$('#later').addEventListener('click', () => first++)

function sentence() {
  const { verb, item, hovered } = order
  return [words.verbs[verb], words.names[item], item && words.joins[verb], words.names[hovered]]
    .filter(Boolean)
    .join(' ')
}

export function drawPanel() {
  const last = Math.max(0, state.bag.length - SLOTS)
  first = MathUtils.clamp(first, 0, last)
  const shown = JSON.stringify([first, state.bag, state.room, order])
  if (shown === drawn) return
  drawn = shown

  const items = state.bag.slice(first, first + SLOTS)
  $('#slots').replaceChildren(...items.map((item) => button(words.names[item], { item, icon: ICONS[item] })))
  $('#earlier').disabled = first === 0
  $('#later').disabled = first === last
  $('#place').textContent = words.names[state.room]
  $('#sentence').textContent = sentence()
  for (const each of document.querySelectorAll('[data-verb], [data-item]')) {
    each.setAttribute('aria-pressed', each.dataset.verb === order.verb || Number(each.dataset.item) === order.item)
  }
}
