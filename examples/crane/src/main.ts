import { runInBrowser } from './browser.ts'
import { createCrane } from './game.ts'
import { isWon, type State } from './rules.ts'

function hintFor(state: State) {
  if (isWon(state)) return 'All aboard. The ship can sail!'
  if (state.carried) return 'Click where to set it down. No crate may rest on a smaller one.'
  return 'Load all three crates onto the ship. Click a stack to lift its top crate.'
}

export const engine = createCrane()
await engine.initialize()

const hint = document.querySelector('#hint')!
runInBrowser(engine, (state) => {
  if (hint.textContent !== hintFor(state)) hint.textContent = hintFor(state)
})
