import type { Frame } from '../frame.ts'

/** Keeps Chromium's own events of these types from the game, so that they can be given to it on a tick. */
export class HeldEvents {
  readonly #frame: Frame
  readonly #target: EventTarget
  #held: Event[] = []
  #onEvent: ((event: Event) => void) | undefined

  /** A target that is no element calls its listeners in the order of their adding, so make this before the game adds any. */
  constructor(frame: Frame, target: EventTarget, types: string[]) {
    this.#frame = frame
    this.#target = target
    const hold = (event: Event) => {
      if (!event.isTrusted || !this.#onEvent) return
      event.stopImmediatePropagation()
      this.#held.push(event)
      this.#onEvent(event)
    }
    for (const type of types) target.addEventListener(type, hold, true)
  }

  /** Holds events until one of the `last` types has come, and gives them all. A later call ends this one with none. */
  until(...last: string[]): Promise<Event[]> {
    this.cancel()
    return new Promise((resolve) => {
      this.#cancel = () => resolve([])
      this.#onEvent = ({ type }) => {
        if (!last.includes(type)) return
        resolve(this.#held)
        this.cancel()
      }
    })
  }

  #cancel: (() => void) | undefined

  cancel(): void {
    this.#cancel?.()
    this.#held = []
    this.#onEvent = this.#cancel = undefined
  }

  release(events: Event[]): void {
    const { Event, ProgressEvent } = this.#frame.window
    for (const event of events)
      this.#target.dispatchEvent(new (event instanceof ProgressEvent ? ProgressEvent : Event)(event.type, event))
  }
}
