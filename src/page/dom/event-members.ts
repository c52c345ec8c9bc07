import { PropertySymbol } from 'happy-dom'

/** An event of happy-dom's, whose state is kept under symbols. */
export type State = Event & Record<symbol, any>

export const TRUSTED = Symbol('trusted')
/** Set while the event is being dispatched. */
export const PATH = Symbol('path')

/** What happy-dom's `Event` lacks, or does in a way that only its own dispatch understands. */
export const EVENT_MEMBERS: object & ThisType<State> = {
  get isTrusted(): boolean {
    return this[TRUSTED] ?? false
  },
  get srcElement(): EventTarget | null {
    return this.target
  },
  get returnValue(): boolean {
    return !this.defaultPrevented
  },
  set returnValue(value: unknown) {
    if (!value) this.preventDefault()
  },
  get cancelBubble(): boolean {
    return this[PropertySymbol.propagationStopped]
  },
  set cancelBubble(value: unknown) {
    if (value) this.stopPropagation()
  },
  stopImmediatePropagation() {
    this[PropertySymbol.propagationStopped] = this[PropertySymbol.immediatePropagationStopped] = true
  },
  composedPath(): EventTarget[] {
    return [...(this[PATH] ?? [])]
  },
}
