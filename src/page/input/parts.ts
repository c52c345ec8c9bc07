import type { Layout } from '../layout/index.ts'
import type { Tab } from '../tab.ts'
import type { Focus } from './controls/focus.ts'
import type { Gesture } from './gesture.ts'
import type { Modifiers } from './keyboard/modifiers.ts'
import type { Capture } from './mouse/capture.ts'

/** What the keyboard, the mouse, the touch screen and the form controls share. */
export interface Parts {
  readonly tab: Tab
  readonly layout: Layout
  readonly gesture: Gesture
  readonly modifiers: Modifiers
  readonly focus: Focus
  /** Of each active pointer, by its `pointerId`. */
  readonly captures: Map<number, Capture>
}
