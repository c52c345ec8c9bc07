import type { Tab } from '../../tab.ts'
import type { Engine } from '../engine.ts'
import { featureChanged } from '../style/changes.ts'
import { SHAPE } from '../style/stale.ts'

function lineOf(element: Element | null): Element[] {
  return element ? [element, ...lineOf(element.parentElement)] : []
}

/** Follows what changes styles or sizes with no change to the document: the pointer, focus, values and loads. */
export function watchStates({ window, document, patch }: Tab, { styles }: Engine): void {
  const { states } = styles
  const listen = (types: string, react: (target: Element, event: Event) => void, on: EventTarget = window) => {
    for (const type of types.split(' ')) {
      const listener = (event: Event) => {
        const [target] = event.composedPath() as Element[]
        if (target.nodeType === 1) react(target, event)
      }
      on.addEventListener(type, listener, { capture: true, passive: true })
    }
  }

  function move(state: 'hovered' | 'pressed', feature: string, to: Element | null, { isTrusted }: Event) {
    if (!isTrusted) return
    const [before, after] = [lineOf(states[state]), lineOf(to)]
    states[state] = to
    for (const element of [...before, ...after]) {
      if (before.includes(element) !== after.includes(element)) featureChanged(styles, element, feature)
    }
  }

  listen('pointerover', (target, event) => move('hovered', ':hover', target, event))
  listen('pointerdown', (target, event) => move('pressed', ':active', target, event))
  listen('pointerup pointercancel', (_, event) => move('pressed', ':active', null, event))
  listen('focus blur', (target) => lineOf(target).forEach((element) => featureChanged(styles, element, ':focus')))
  listen('input', (target) => featureChanged(styles, target, ':placeholder-shown'))
  // A load event stops short of the window.
  listen('load error loadedmetadata', (target) => styles.mark(target, SHAPE), document)

  const { prototype } = window.HTMLInputElement
  const checked = Object.getOwnPropertyDescriptor(prototype, 'checked')!
  patch(prototype, {
    get checked(): boolean {
      return checked.get!.call(this)
    },
    set checked(value: boolean) {
      checked.set!.call(this, value)
      const input = this as HTMLInputElement
      const affected = input.type === 'radio' ? document.querySelectorAll('input[type=radio]') : [input]
      for (const each of affected) featureChanged(styles, each, ':checked')
    },
  })
}
