import type { Steps } from '../../dom/steps.ts'
import type { Parts } from '../parts.ts'
import { sendChange, sendEdit } from './changes.ts'
import { fieldOf, type Draft, type Field } from './fields.ts'
import { is, isInput, isTextField } from './kinds.ts'
import { stepByKey } from './range.ts'

/** Edits the text of what has the focus. Text is not measured, so a click puts the caret at its end. */
export interface Editor {
  insert(text: string): Steps
  /** Deletes, selects or moves the caret. True if the key does any of these. */
  command(key: string): Steps<boolean>
  /** What Enter fires in a field of one line. False if the page prevented it. */
  announceBreak(): Steps<boolean>
  /** Fires `change`, if the player has changed the text since the last one. */
  commit(element: Element): Steps
  /** The selection that a field has after Tab has led to it, or after so many clicks. */
  enter(element: Element, by: 'Tab' | number): void
}

const NUMERIC = /^[\d.eE+-]+$/

/** Where a key takes the caret. */
function reach(key: string, { text, caret }: Draft): number | undefined {
  const before = text.slice(0, caret)
  const after = text.slice(caret)
  if (key === 'ArrowLeft' || key === 'Backspace') return before.replace(/.$/su, '').length
  if (key === 'ArrowRight' || key === 'Delete') return text.length - after.replace(/^./su, '').length
  if (key === 'Home' || key === 'ArrowUp') return before.lastIndexOf('\n') + 1
  if (key === 'End' || key === 'ArrowDown') return caret + after.split('\n')[0].length
  return undefined
}

export function createEditor({ tab, focus, modifiers }: Parts): Editor {
  /** The value of each control before the player's edits. */
  const before = new WeakMap<Element, string>()

  /** Replaces the selection. With none, `key` says which character goes. */
  function* replace(field: Field, inputType: string, wanted: string, key = ''): Steps {
    const { element } = field
    const dataOf = (text: string) => (inputType === 'insertText' ? text : null)
    if (field.isReadOnly && inputType !== 'insertText') return
    if (!(yield* sendEdit(tab, element, 'beforeinput', inputType, dataOf(wanted))) || field.isReadOnly) return
    if (focus.target !== element || (wanted && isInput(element, 'number') && !NUMERIC.test(wanted))) return
    const draft = field.read()
    const { text, caret } = draft
    const anchor = draft.anchor === caret ? (reach(key, draft) ?? caret) : draft.anchor
    const [head, tail] = [text.slice(0, Math.min(anchor, caret)), text.slice(Math.max(anchor, caret))]
    const added = wanted.slice(0, Math.max(field.maxLength - head.length - tail.length, 0))
    if (!added && anchor === caret) return
    if ('value' in element && !before.has(element)) before.set(element, String(element.value))
    const end = head.length + added.length
    field.write({ text: head + added + tail, anchor: end, caret: end })
    yield* sendEdit(tab, element, 'input', inputType, dataOf(added))
  }

  function select(field: Field | undefined, all: boolean) {
    const text = field?.read().text ?? ''
    field?.write({ text, anchor: all ? 0 : text.length, caret: text.length })
  }

  function moveCaret(field: Field, key: string): boolean {
    const draft = field.read()
    let caret = reach(key, draft)
    if (caret === undefined) return false
    if (!modifiers.shiftKey && draft.anchor !== draft.caret) {
      if (key === 'ArrowLeft') caret = Math.min(draft.anchor, draft.caret)
      if (key === 'ArrowRight') caret = Math.max(draft.anchor, draft.caret)
    }
    field.write({ text: draft.text, anchor: modifiers.shiftKey ? draft.anchor : caret, caret })
    return true
  }

  function* commit(element: Element): Steps {
    const value = before.get(element)
    before.delete(element)
    if (value !== undefined && value !== (element as HTMLInputElement).value) yield* sendChange(tab, element)
  }
  focus.beforeBlur = commit

  return {
    commit,
    *insert(text) {
      const field = fieldOf(focus.target)
      const lineBreak = is(focus.target, 'textarea') || modifiers.shiftKey ? 'insertLineBreak' : 'insertParagraph'
      if (field) yield* replace(field, text === '\n' ? lineBreak : 'insertText', text)
    },
    *command(key) {
      const field = fieldOf(focus.target)
      if (!field) return false
      const { element } = field
      if (key === 'Backspace') yield* replace(field, 'deleteContentBackward', '', key)
      else if (key === 'Delete' && modifiers.shiftKey) return true
      else if (key === 'Delete') yield* replace(field, 'deleteContentForward', '', key)
      else if (key === 'a' && modifiers.ctrlKey) select(field, true)
      else if (isInput(element, 'number') && /^Arrow(Up|Down)$/.test(key)) {
        // A step fires its own change event, which covers what was typed before it.
        before.delete(element)
        yield* stepByKey(tab, element, key)
      } else return moveCaret(field, key)
      return true
    },
    *announceBreak() {
      return !isTextField(focus.target) || (yield* sendEdit(tab, focus.target, 'beforeinput', 'insertLineBreak', null))
    },
    enter(element, by) {
      if (by !== 'Tab') select(fieldOf(element), by > 1)
      else if (is(element, 'input')) select(fieldOf(element), true)
    },
  }
}
