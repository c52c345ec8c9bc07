import { runNow, type Steps } from '../../dom/steps.ts'
import type { Parts } from '../parts.ts'
import { isFocusable } from './focusable.ts'

export interface Dialogs {
  /** What Escape does to the topmost modal dialog. */
  cancel(): Steps
}

/** A modal `<dialog>` takes the focus when it opens. */
export function installDialogs({ tab, layout, focus }: Parts): Dialogs {
  const { window, events, patch } = tab
  const { prototype } = window.HTMLDialogElement
  const showModal = Reflect.get(prototype, 'showModal')
  let modals: HTMLDialogElement[] = []
  const stillOpen = () => modals.filter((dialog) => dialog.open && dialog.isConnected)

  patch(prototype, {
    showModal() {
      modals = [...stillOpen(), this]
      showModal.call(this)
      const inside = [...this.querySelectorAll('[autofocus]'), ...this.querySelectorAll('*')]
      runNow(focus.move(inside.find((element) => isFocusable(element, layout)) ?? this))
    },
  })

  return {
    *cancel() {
      const dialog = stillOpen().at(-1)
      if (dialog && (yield* events.send(dialog, new window.Event('cancel', { cancelable: true })))) dialog.close()
    },
  }
}
