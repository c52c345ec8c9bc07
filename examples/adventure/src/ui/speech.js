import { tween } from '../time.js'
import { words } from './language.js'

const speech = document.querySelector('#speech')
const menu = document.querySelector('#options')

/** Shows some text for as long as it takes to read. */
export async function sayText(text, speaker = 'hero') {
  speech.textContent = text
  speech.dataset.speaker = speaker
  await tween(0.7 + 0.035 * text.length)
  speech.textContent = ''
}

export const say = (line, speaker) => sayText(words.lines[line], speaker)

/** Writes the options into the menu's buttons, and resolves with the one that is picked. */
export function choose(options) {
  return new Promise((resolve) => {
    for (const [i, button] of [...menu.children].entries()) {
      button.hidden = i >= options.length
      button.dataset.option = options[i] ?? ''
      button.textContent = words.options[options[i]] ?? ''
      button.onclick = () => {
        menu.hidden = true
        resolve(options[i])
      }
    }
    menu.hidden = false
  })
}

export const isChoosing = () => !menu.hidden
