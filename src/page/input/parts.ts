import type { Layout } from '../layout/index.ts'
import type { Tab } from '../tab.ts'
import type { Focus } from './controls/focus.ts'
import type { Gesture } from './gesture.ts'
import type { Modifiers } from './keyboard/modifiers.ts'

/** What the keyboard, the mouse and the form controls share. */
export interface Parts {
  readonly tab: Tab
  readonly layout: Layout
  readonly gesture: Gesture
  readonly modifiers: Modifiers
  readonly focus: Focus
}
