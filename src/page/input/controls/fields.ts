import { write } from './changes.ts'
import { is, isEditingHost, isTextField } from './kinds.ts'

/** Text with a selection, which runs from `anchor` to `caret`. */
export interface Draft {
  text: string
  anchor: number
  caret: number
}

/** An input, a textarea or a `contenteditable` element, as plain text. */
export interface Field {
  readonly element: Element
  readonly maxLength: number
  readonly isReadOnly: boolean
  read(): Draft
  write(draft: Draft): void
}

/** For a field with no selection of its own, or whose value is not what was typed: a number's is '' after '-'. */
const drafts = new WeakMap<Element, Draft & { value: string }>()

function remembered(element: Element, value: string): Draft {
  const draft = drafts.get(element)
  return draft?.value === value ? draft : { text: value, anchor: value.length, caret: value.length }
}

function controlField(control: HTMLInputElement | HTMLTextAreaElement): Field {
  return {
    element: control,
    maxLength: control.maxLength >= 0 && control.type !== 'number' ? control.maxLength : Infinity,
    isReadOnly: control.readOnly,
    read() {
      const { value, selectionStart: start, selectionEnd: end, selectionDirection } = control
      if (start === null || end === null) return remembered(control, value)
      const [anchor, caret] = selectionDirection === 'backward' ? [end, start] : [start, end]
      return { text: value, anchor, caret }
    },
    write({ text, anchor, caret }) {
      if (text !== control.value) write(control, 'value', text)
      if (control.selectionStart === null) drafts.set(control, { text, anchor, caret, value: control.value })
      else if (control.selectionStart !== anchor || control.selectionEnd !== caret) {
        control.setSelectionRange(
          Math.min(anchor, caret),
          Math.max(anchor, caret),
          caret < anchor ? 'backward' : 'forward',
        )
      }
    },
  }
}

function hostField(host: Element): Field {
  return {
    element: host,
    maxLength: Infinity,
    isReadOnly: false,
    read: () => remembered(host, host.textContent),
    write(draft) {
      if (draft.text !== host.textContent) host.textContent = draft.text
      drafts.set(host, { ...draft, value: draft.text })
    },
  }
}

export function fieldOf(element: Element): Field | undefined {
  if (is(element, 'textarea') || (is(element, 'input') && isTextField(element))) return controlField(element)
  return isEditingHost(element) ? hostField(element) : undefined
}
