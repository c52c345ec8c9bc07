import { PropertySymbol } from 'happy-dom'
import { split } from '../css/syntax.ts'
import type { Style } from './style.ts'

/** Elements whose children are a fallback, or are drawn by the control itself. */
const OPAQUE = /^(canvas|img|video|audio|iframe|embed|object|input|select|textarea|progress|meter)$/

/** `childNodes` is a proxy, and slow to walk. */
const nodesOf = (parent: Node) => Reflect.get(parent, PropertySymbol.nodeArray) as Node[]

/** happy-dom hands a form or a select out behind a proxy, but calls its methods on what is behind it. */
export const outer = <T extends Node>(node: T): T => (Reflect.get(node, PropertySymbol.proxy) as T | undefined) ?? node

/** An element's children in the flat tree, where shadow roots and slots are resolved. */
export function renderedChildrenOf(element: Element): Node[] {
  const { localName, shadowRoot } = element
  if (shadowRoot) return nodesOf(shadowRoot)
  if (OPAQUE.test(localName)) return []
  if (localName === 'details' && !element.hasAttribute('open')) {
    return nodesOf(element)
      .filter((node) => node.nodeName === 'SUMMARY')
      .slice(0, 1)
  }
  const assigned = localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : []
  return assigned.length > 0 ? assigned : nodesOf(element)
}

const DIGIT = /\d/g

/** Digits are all as wide as each other, so a score or a clock that ticks seldom needs a new layout. */
export function measuresAlike(before: Style['children'], after: Style['children']): boolean {
  const isAlike = (a: Style | string, b: Style | string) =>
    a === b ||
    (typeof a === 'string' &&
      typeof b === 'string' &&
      a.length === b.length &&
      a.replace(DIGIT, '0') === b.replace(DIGIT, '0'))
  return before.length === after.length && before.every((child, index) => isAlike(child, after[index]))
}

/** The text of a `::before` or `::after`. */
export function generatedText(style: Style): string {
  const textOf = (part: string) => {
    if (/^["']/.test(part)) return part.slice(1, -1).replace(/\\[\da-f]{1,6} ?/gi, '•')
    if (part.startsWith('attr(')) return style.element.getAttribute(part.slice(5, -1).trim()) ?? ''
    return part.startsWith('counter') ? '0' : ''
  }
  return split(style.get('content')).map(textOf).join('')
}
