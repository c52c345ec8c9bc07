import { isDisabledControl } from '../../dom/disabled.ts'
import type { Steps } from '../../dom/steps.ts'
import type { Activation } from '../controls/activation.ts'
import { chooseByKey, chooseByLetter, nextRadio } from '../controls/choices.ts'
import type { Dialogs } from '../controls/dialog.ts'
import type { Editor } from '../controls/editing.ts'
import { defaultButtonOf, submit } from '../controls/forms.ts'
import { is, isButton, isInput, isLink, isTextField } from '../controls/kinds.ts'
import { stepByKey } from '../controls/range.ts'
import type { Parts } from '../parts.ts'

/** What the browser does with a key whose event the page did not prevent. */
export interface KeyDefaults {
  /** True if that used the key up, so that no `keypress` follows. */
  keydown(key: string): Steps<boolean>
  keypress(key: string): Steps
  keyup(key: string): Steps
}

export function createKeyDefaults(parts: Parts, editor: Editor, { click }: Activation, dialogs: Dialogs): KeyDefaults {
  const { tab, focus, modifiers } = parts
  /** What Space went down on. */
  let pushed: Element | undefined

  function* submitFrom(input: HTMLInputElement): Steps {
    yield* editor.commit(input)
    const { form } = input
    if (!form) return
    const button = defaultButtonOf(form)
    if (button) yield* click(button)
    else if (isTextField(input) && [...form.elements].filter(isTextField).length === 1) yield* submit(tab, form, null)
  }

  return {
    *keydown(key) {
      const element = focus.target
      if (modifiers.altKey || modifiers.metaKey) return false
      if (key === ' ' && (isButton(element) || isInput(element, 'checkbox', 'radio'))) pushed = element
      if (key === 'Tab' && !modifiers.ctrlKey) editor.enter(yield* focus.tab(modifiers.shiftKey), 'Tab')
      else if (key === 'Escape') yield* dialogs.cancel()
      else if (key === 'Enter' && isLink(element)) yield* click(element)
      else if (is(element, 'select')) return yield* chooseByKey(tab, element, key)
      else if (isInput(element, 'range')) yield* stepByKey(tab, element, key)
      else if (isInput(element, 'radio')) {
        const next = modifiers.ctrlKey ? undefined : nextRadio(parts, element, key)
        if (next) yield* focus.move(next)
        if (next) yield* click(next)
      } else return yield* editor.command(key)
      return key === 'Tab' || (key === 'Enter' && isLink(element))
    },
    *keypress(key) {
      const element = focus.target
      if (key === 'Enter' && isButton(element)) yield* click(element)
      else if (key === 'Enter' && is(element, 'input')) {
        if (yield* editor.announceBreak()) yield* submitFrom(element)
      } else if (is(element, 'select')) yield* chooseByLetter(tab, element, key)
      else yield* editor.insert(key === 'Enter' ? '\n' : key)
    },
    *keyup(key) {
      if (key !== ' ') return
      const element = pushed
      pushed = undefined
      if (element !== focus.target || isDisabledControl(element) || (isInput(element, 'radio') && element.checked))
        return
      yield* click(element)
    },
  }
}
