import type { Throttle } from '../clock/throttle.ts'
import type { Steps } from '../dom/steps.ts'
import type { Tab } from '../tab.ts'

export interface Visibility {
  readonly isHidden: boolean
  change(to: DocumentVisibilityState): Steps
}

/** https://html.spec.whatwg.org/multipage/interaction.html#page-visibility */
export function installVisibility({ window, document, events, patch }: Tab, throttle: Throttle): Visibility {
  let state: DocumentVisibilityState = 'visible'
  patch(document, {
    get visibilityState() {
      return state
    },
    get webkitVisibilityState() {
      return state
    },
    get hidden() {
      return state === 'hidden'
    },
    get webkitHidden() {
      return state === 'hidden'
    },
  })
  return {
    get isHidden() {
      return state === 'hidden'
    },
    *change(to) {
      if (to === state) return
      state = to
      if (to === 'hidden') throttle.begin()
      else throttle.end()
      for (const type of ['visibilitychange', 'webkitvisibilitychange'])
        yield* events.send(document, new window.Event(type, { bubbles: true }))
    },
  }
}
