import { emit } from './events.js'
import { ITEM, ROOM } from './ids.js'

const SLOT = 'night-of-the-comet'
const VERSION = 1

/** All that a save holds. `done` lists what has happened, and `taken` the items that have left their places. */
export const state = { room: ROOM.garden, at: [-3, 2], bag: [], taken: [], done: [], keyIs: undefined }

export function newGame() {
  state.bag = [ITEM.sandwich, ITEM.almanac, ITEM.scarf, ITEM.coin, ITEM.string]
  state.keyIs = Math.random() < 0.5 ? 'inWell' : 'withMagpie'
}

export const isDone = (deed) => state.done.includes(deed)

export function achieve(deed, ids = {}) {
  if (!isDone(deed)) state.done.push(deed)
  emit(deed, ids)
}

export function gain(item) {
  state.bag.push(item)
  state.taken.push(item)
  emit('gain', { itemId: item })
}

export function spend(...items) {
  state.bag = state.bag.filter((item) => !items.includes(item))
}

export function save() {
  localStorage.setItem(SLOT, JSON.stringify({ version: VERSION, state }))
  emit('save')
}

/** The saved state, unless there is none or it cannot be read. */
export function savedState() {
  try {
    const saved = JSON.parse(localStorage.getItem(SLOT))
    return saved?.version === VERSION ? saved.state : undefined
  } catch {
    return undefined
  }
}
