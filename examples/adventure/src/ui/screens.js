import { emit } from '../events.js'
import { newGame, savedState, state } from '../state.js'
import { showRoom } from '../world.js'

const title = document.querySelector('#title')
const resume = document.querySelector('#continue')

function begin(how) {
  title.hidden = true
  showRoom()
  emit(how)
}

export function showTitle() {
  const saved = savedState()
  title.hidden = false
  resume.disabled = !saved
  resume.addEventListener('click', () => {
    Object.assign(state, saved)
    begin('resume')
  })
  document.querySelector('#start').addEventListener('click', () => {
    newGame()
    begin('start')
  })
}

export function showEnding() {
  document.querySelector('#ending').hidden = false
}
