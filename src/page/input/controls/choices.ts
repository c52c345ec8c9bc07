import { isDisabled } from '../../dom/disabled.ts'
import type { Steps } from '../../dom/steps.ts'
import type { Tab } from '../../tab.ts'
import type { Parts } from '../parts.ts'
import { sendInputAndChange } from './changes.ts'
import { isFocusable, radioGroupOf } from './focusable.ts'

const ARROWS = new Map([
  ['ArrowUp', -1],
  ['ArrowLeft', -1],
  ['ArrowDown', 1],
  ['ArrowRight', 1],
])

/** The radio button of the same group to which an arrow key leads. */
export function nextRadio({ layout }: Parts, radio: HTMLInputElement, key: string): HTMLInputElement | undefined {
  const step = ARROWS.get(key)
  const group = radioGroupOf(radio).filter((one) => isFocusable(one, layout))
  return step && group.length > 1 ? group.at((group.indexOf(radio) + step) % group.length) : undefined
}

export function* choose(tab: Tab, select: HTMLSelectElement, option: HTMLOptionElement | undefined): Steps {
  const index = [...select.options].indexOf(option!)
  if (index < 0 || index === select.selectedIndex) return
  select.selectedIndex = index
  yield* sendInputAndChange(tab, select)
}

/** The options that can be chosen, on each side of the chosen one. */
function sidesOf(select: HTMLSelectElement) {
  const options = [...select.options]
  const enabled = (some: HTMLOptionElement[]) => some.filter((option) => !isDisabled(option))
  const { selectedIndex } = select
  return {
    before: enabled(options.slice(0, Math.max(selectedIndex, 0))),
    after: enabled(options.slice(selectedIndex + 1)),
  }
}

/** True if the key is one that a `<select>` uses. Its list is never drawn, so a key chooses at once. */
export function* chooseByKey(tab: Tab, select: HTMLSelectElement, key: string): Steps<boolean> {
  const { before, after } = sidesOf(select)
  const step = ARROWS.get(key)
  if (step) yield* choose(tab, select, step > 0 ? after[0] : before.at(-1))
  else if (key === 'Home' || key === 'End') yield* choose(tab, select, key === 'Home' ? before[0] : after.at(-1))
  else return false
  return true
}

export function* chooseByLetter(tab: Tab, select: HTMLSelectElement, letter: string): Steps {
  const { before, after } = sidesOf(select)
  const begins = (option: HTMLOptionElement) => option.text.trim()[0]?.toLowerCase() === letter.toLowerCase()
  yield* choose(tab, select, [...after, ...before].find(begins))
}
