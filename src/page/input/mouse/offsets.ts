import type { Layout } from '../../layout/index.ts'
import { lineOf } from '../controls/kinds.ts'
import type { Point } from './cursor.ts'

/** An event's place in the viewport, before it was cut to whole pixels. */
export const EXACT = Symbol('exact')

type Placed = Pick<Event, 'type' | 'target'> & { [EXACT]: Point; pointerId?: number }

export const hasFractions = (type: string): boolean => type.includes('pointer')

const elementOf = ({ target }: Placed) => ((target as Node | null)?.nodeType === 1 ? (target as Element) : undefined)
const styleOf = (element: Element) => element.ownerDocument.defaultView!.getComputedStyle(element)

/** From the padding edge of the target, or of the block around an inline one. */
export function offsetOf(event: Placed, layout: Layout): Point {
  // A click that no pointer made has no place.
  if (event.pointerId === -1) return { x: 0, y: 0 }
  const target = elementOf(event)
  const isBox = (element: Element) =>
    /^(canvas|img|video|svg)$/.test(element.localName) || styleOf(element).display !== 'inline'
  const element = target && lineOf(target).find(isBox)
  const box = element && layout.boxOf(element)
  const x = event[EXACT].x - (box ? box.x + element.clientLeft : 0)
  const y = event[EXACT].y - (box ? box.y + element.clientTop : 0)
  return hasFractions(event.type) ? { x, y } : { x: Math.round(x), y: Math.round(y) }
}

/** From the nearest positioned element. */
export function layerOffsetOf(event: Placed, layout: Layout): Point {
  const target = elementOf(event)
  const isLayer = (element: Element) => element.localName === 'canvas' || !/^(static|)$/.test(styleOf(element).position)
  const layer = target && lineOf(target).find(isLayer)
  const { x = 0, y = 0 } = (layer && layout.boxOf(layer)) ?? {}
  return { x: Math.floor(event[EXACT].x - x), y: Math.floor(event[EXACT].y - y) }
}
