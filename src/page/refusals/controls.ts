import type { PageWindow } from '../realm/realm.ts'
import { refusal, type Guards } from './guards.ts'

/** Dialogs, popovers and form controls in a state that does not allow the call. */
export function refuseInControls(window: PageWindow, guards: Guards): void {
  const modals = new WeakSet<object>()
  function mustBeConnected(this: Element) {
    if (!this.isConnected) throw refusal('InvalidStateError', `The <${this.localName}> is not in a document.`)
  }
  guards.methods(window.HTMLDialogElement.prototype, {
    showModal() {
      mustBeConnected.call(this)
      if (this.open && !modals.has(this))
        throw refusal('InvalidStateError', 'The dialog is already open, and not modal.')
      modals.add(this)
    },
  })
  guards.methods(window.HTMLElement.prototype, {
    showPopover() {
      if (this.hasAttribute('popover')) mustBeConnected.call(this)
    },
  })
  guards.methods(window.HTMLInputElement.prototype, { stepUp: mustHaveSteps, stepDown: mustHaveSteps })
  guards.setters(window.HTMLInputElement.prototype, {
    maxLength(length) {
      if (Math.trunc(length) < 0) throw refusal('IndexSizeError', `maxLength: ${length} is negative.`)
    },
  })
  guards.setters(window.HTMLProgressElement.prototype, {
    max(max) {
      if (!Number.isFinite(Number(max))) throw new TypeError(`max: the value ${max} is not finite.`)
    },
  })
}

function mustHaveSteps(this: HTMLInputElement) {
  if (!/number|range|date|time|month|week/.test(this.type))
    throw refusal('InvalidStateError', `An input of type ${this.type} has no steps.`)
}
