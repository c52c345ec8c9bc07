import { isDisabledControl } from '../../dom/disabled.ts'
import type { Steps } from '../../dom/steps.ts'
import type { Parts } from '../parts.ts'
import { choose } from './choices.ts'
import type { Editor } from './editing.ts'
import { is } from './kinds.ts'

/** What a click's press or a tap does once it has moved the focus: it puts the caret, or chooses an option. */
export function* enterControl({ tab, focus }: Parts, editor: Editor, target: Element, clicks: number): Steps {
  if (isDisabledControl(target)) return
  editor.enter(focus.target, clicks)
  if (is(target, 'option') && is(focus.target, 'select')) yield* choose(tab, focus.target, target)
}
