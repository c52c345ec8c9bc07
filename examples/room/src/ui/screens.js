import { emit, on } from '../events.js'
import { isLoading, loadingProgress } from '../loading.js'
import { captureMouse, isCaptured } from '../player/input.js'
import { THIRD_PERSON } from '../player/view.js'
import { progress } from '../tasks.js'
import { phrase, words } from './language.js'

/** How long the winner has to look round the garden before the ending comes up. */
const GARDEN_MS = 2000

const element = (id) => document.getElementById(id)
const screens = ['loading', 'ending', 'hud', 'menu'].map(element)
let shown = 'loading'

function wantedScreen() {
  if (isLoading()) return 'loading'
  if (isCaptured()) return 'hud'
  return progress.won ? 'ending' : 'menu'
}

export function updateScreens() {
  if (isLoading()) element('progress').value = loadingProgress()
  if (wantedScreen() === shown) return
  shown = wantedScreen()
  for (const screen of screens) screen.hidden = screen.id !== shown
}

const otherView = THIRD_PERSON ? 'first' : 'third'
Object.assign(element('other-view'), { href: `?view=${otherView}`, textContent: words.views[otherView] })

element('menu').addEventListener('click', (event) => event.target.id === 'other-view' || captureMouse())
element('again').addEventListener('click', () => emit('restart'))
document.addEventListener('pointerlockchange', () => emit(isCaptured() ? 'play' : 'pause'))

on('win', ({ data }) => {
  element('result').textContent = phrase(words.result, { seconds: Math.round(data.seconds) })
  setTimeout(() => document.exitPointerLock(), GARDEN_MS)
})
