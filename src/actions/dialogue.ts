import { elementsOf, isDisabled, isShown } from '../drivers/elements.ts'
import type { Run } from '../drivers/run.ts'
import type { Id } from '../drivers/target.ts'
import { isSettled } from '../drivers/waits.ts'
import { show, some } from '../text/wording.ts'
import { click, textOf } from './click.ts'

/** A menu that is the same this long after the talk has moved on is the same menu, offered again. */
const SAME_MENU = '2s'

/** The nearest element that holds more than this option. */
function menuOf(option: Element): Element {
  let menu = option.parentElement ?? option
  while (menu.children.length < 2 && menu.parentElement && menu.parentElement.localName !== 'body')
    menu = menu.parentElement
  return menu
}

/** Waits for a dialogue option, clicks it, and waits for it to go. */
export async function answer(run: Run, option: Id): Promise<void> {
  const selectorOf = run.definition.controls?.answer
  if (!selectorOf) throw new Error('the definition has no `controls.answer` to give the selector of an option')
  const selector = selectorOf(option)
  let hasGone: (() => boolean) | undefined
  let gone = false
  // It may be gone for just one tick, and that during the click.
  const stopWatching = run.events.on('tick', () => (gone ||= hasGone?.() ?? false))
  try {
    await click(
      run,
      { selector },
      { beforePress: (element) => (hasGone = goneTest(run, element, selector)), seen: () => offered(run) },
    )
    await run.until(() => gone, { waitingFor: () => 'it was clicked, but is still on offer' })
  } finally {
    stopWatching()
  }
}

/** Games rebuild their menus, or hide them, or write the next one into the same buttons. */
function goneTest(run: Run, option: Element, selector: string): () => boolean {
  const menu = menuOf(option)
  const talk = menu.parentElement ?? menu
  const choices = () =>
    [...menu.querySelectorAll(option.localName)]
      .filter((each) => isShown(run, each))
      .map(textOf)
      .join('\n')
  const before = { choices: choices(), talk: textOf(talk) }
  const late = run.frame + run.ticksIn(SAME_MENU)
  let paused = false
  return () => {
    if (!option.isConnected || !option.matches(selector) || !isShown(run, option) || isDisabled(run, option))
      return true
    if (!isSettled(run)) paused = true
    else if (paused) return true
    return choices() !== before.choices || (run.frame >= late && textOf(talk) !== before.talk)
  }
}

/** The buttons that show, for the failure when the option does not. */
function offered(run: Run): string {
  const buttons = elementsOf(run, 'button, [role="button"]').filter((each) => isShown(run, each))
  return buttons.length > 0
    ? `. The page shows ${some(
        buttons.map((each) => show(textOf(each))),
        16,
      )}`
    : ''
}
