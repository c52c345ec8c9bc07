import type { Layout } from '../layout/index.ts'
import type { Tab } from '../tab.ts'

/** The player's devices. A call checks its arguments at once, and queues what the next tick delivers. */
export interface Devices {
  /** Throws unless this is a `KeyboardEvent.code` or 'MouseLeft', 'MouseMiddle', 'MouseRight'. */
  validate(input: string): void
  /** A key or a mouse button. */
  down(input: string): void
  up(input: string): void
  /** The keys and buttons that are down, counting what is queued. */
  readonly held: ReadonlySet<string>
  /** The keys to hold, in order, to type one character: ['ShiftLeft', 'KeyA']. Undefined if the keyboard has none. */
  keysFor(character: string): string[] | undefined
  /** Enters a character that has no key, as an input method would. */
  insertText(text: string): void
  /** Fractions of a pixel are carried over to the next move. */
  moveBy(dx: number, dy: number): void
  moveTo(x: number, y: number): void
  /** Where the cursor is, counting what is queued. */
  readonly cursor: { readonly x: number; readonly y: number }
  wheel(deltaY: number): void
  stick(side: 'left' | 'right', x: number, y: number): void
  button(index: number, value: number): void
  /** Dispatches what is queued, and key repeats. Undefined when there is nothing to do. */
  deliver(): Promise<void> | undefined
}

export function installInput(_tab: Tab, _layout: Layout): Devices {
  return { deliver: () => undefined, held: new Set<string>() } as unknown as Devices
}
