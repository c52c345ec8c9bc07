import type { Box } from '../options.ts'
import type { Tab } from '../tab.ts'

/** Where a click would land on an element, or why none can. */
export type Clickable = { point: { x: number; y: number } } | { reason: string }

export interface Layout {
  /** The border box, in the viewport. Undefined when the element is not displayed. */
  boxOf(element: Element): Box | undefined
  /** The element that a pointer at this place hits. */
  elementAt(x: number, y: number): Element | null
  /** Whether it is displayed and visible. */
  isShown(element: Element): boolean
  /** `reason` completes "it is …": 'hidden by div.closed (display: none)', 'covered by div#menu'. */
  clickable(element: Element): Clickable
  /** A frame's rendering step, after its callbacks: transitions, animations and observers. Usually has nothing to do. */
  update(): Promise<void> | undefined
}

export async function installLayout({ options, document }: Tab): Promise<Layout> {
  const box = { x: 0, y: 0, ...options.viewport }
  return {
    boxOf: () => box,
    elementAt: () => document.querySelector('canvas') ?? document.body,
    isShown: () => true,
    clickable: () => ({ point: { x: 1, y: 1 } }),
    update: () => undefined,
  }
}
