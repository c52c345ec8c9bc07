import type { Tab } from '../../tab.ts'
import { isInput, lineOf } from '../controls/kinds.ts'
import type { Point } from '../mouse/cursor.ts'

const PANS = ['pan-left', 'pan-right', 'pan-up', 'pan-down']
const ALL = [...PANS, 'pinch-zoom']
const SHORTHANDS = new Map([
  ['auto', ALL],
  ['manipulation', ALL],
  ['pan-x', ['pan-left', 'pan-right']],
  ['pan-y', ['pan-up', 'pan-down']],
])

/** It does not apply to a box that takes no size. */
const isPassedOver = (element: Element, display: string) =>
  /^(inline|contents|table-(row|column).*)$/.test(display) && !/^(canvas|img|video|svg)$/.test(element.localName)

/**
 * What the browser may do with a finger that went down on this element. An element that scrolls can be panned whatever
 * is above it. https://w3c.github.io/pointerevents/#determining-supported-direct-manipulation-behavior
 */
export function gesturesAllowedOn({ window }: Tab, target: Element): string[] {
  let allowed = ALL
  for (const element of lineOf(target).toReversed()) {
    const style = window.getComputedStyle(element)
    const isRoot = element.localName === 'html' || element.localName === 'body'
    if (!isRoot && /auto|scroll/.test(style.overflowX + style.overflowY)) allowed = [...new Set([...allowed, ...PANS])]
    if (isPassedOver(element, style.display)) continue
    const words = style.getPropertyValue('touch-action').toLowerCase().split(/\s+/)
    const own = words.flatMap((word) => SHORTHANDS.get(word) ?? word)
    allowed = allowed.filter((gesture) => own.includes(gesture))
  }
  return isInput(target, 'range') ? allowed.filter((gesture) => !/left|right/.test(gesture)) : allowed
}

/** The gestures that a move may begin. Any one of them will do. */
export function gesturesOf({ x, y }: Point, fingers: number): string[] {
  if (fingers > 1) return ['pinch-zoom']
  const across = Math.abs(x) >= Math.abs(y) ? [x > 0 ? 'pan-left' : 'pan-right'] : []
  const down = Math.abs(y) >= Math.abs(x) ? [y > 0 ? 'pan-up' : 'pan-down'] : []
  return [...across, ...down]
}
