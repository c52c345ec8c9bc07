import { makeProject } from '../vitest-run.ts'

export const PAGE = `<!doctype html><p id="rings">0</p><script>
  addEventListener('keydown', () => rings.textContent++)
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame)
    while (window.hangs);
  })
</script>`

const PRELUDE = `
import { describe, expect, test } from 'vitest'
import { boot, playthrough } from 'vitest-playthrough'
const bell = { page: 'index.html', ready: () => true }
const ring = ({ game }) => game.keyboard.press('KeyB')
const rung = (times) => ({ game }) => game.text('#rings') === String(times)
`

/** A project whose game counts key presses. Each script gets `bell`, `ring` and `rung(times)`. */
export function bellProject(scripts: Record<string, string>, files = {}) {
  const written = Object.entries(scripts).map(([path, script]) => [path, PRELUDE + script])
  return makeProject({ files: { 'index.html': PAGE, ...Object.fromEntries(written), ...files } })
}

export const PLAY = ['--project', 'playthrough']

export const THREE_RINGS = `playthrough('bell', bell, ({ beat }) => {
  for (const times of [1, 2, 3]) beat('ring ' + times, { achieves: rung(times) }, ring)
})`
