import { textOf } from '../../actions/click.ts'
import { isCaptured } from '../../drivers/aim/lock-grip.ts'
import type { Input } from '../../drivers/controls.ts'
import { underCursor } from '../../drivers/elements.ts'
import type { Run } from '../../drivers/run.ts'

export const BUTTONS = 'button, a, input, [role="button"], [onclick]'

const MOST_CLICKS = 5

/** How the walkthrough first got into the game. */
export class Entrance {
  /** The key by which the game first captured the mouse, if it was not by a click. */
  key: Input | undefined
  readonly #run: Run
  readonly #clicked: { element: Element; text: string }[] = []

  constructor(run: Run) {
    this.#run = run
    let lastPress: Input | undefined
    let isInside = false
    let hasCaptured = false
    run.events.on('approach', () => (isInside = true))
    run.events.on('input', (record) => {
      if (record.type !== 'down' && record.type !== 'touchDown') return
      lastPress = record.type === 'down' ? record.input : 'MouseLeft'
      if (lastPress === 'MouseLeft' && !isInside && !hasCaptured) this.#noteClick()
    })
    const stop = run.events.on('tick', () => {
      hasCaptured = isCaptured(run)
      if (!hasCaptured) return
      if (!lastPress?.startsWith('Mouse')) this.key = lastPress
      stop()
    })
  }

  /** What it clicked on the page before it acted in the world, in order. A menu that is built anew has the same words. */
  get buttons(): Element[] {
    const { document } = this.#run.page
    return this.#clicked.flatMap(({ element, text }) => {
      if (document.contains(element)) return element
      return [...document.querySelectorAll(element.localName)].findLast((twin) => text && textOf(twin) === text) ?? []
    })
  }

  #noteClick() {
    const hit = underCursor(this.#run)
    const canvas = this.#run.page.renders.view?.canvas
    if (!hit || (canvas && hit.contains(canvas)) || this.#clicked.length >= MOST_CLICKS) return
    const element = hit.closest(BUTTONS) ?? hit
    this.#clicked.push({ element, text: textOf(element) })
  }
}
