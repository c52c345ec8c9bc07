import { PropertySymbol } from 'happy-dom'
import type { Tab } from '../../tab.ts'
import { classesOf, DESCENDANTS, EVERYONE, SELF, SIBLINGS } from '../css/selectors.ts'
import { installSheets } from '../css/sheets.ts'
import { outer } from './contents.ts'
import { CHILDREN, MATCH, ORDER, SHAPE, SUBTREE, VALUES } from './stale.ts'
import type { StyleTree } from './tree.ts'

/** Attributes that change what an element holds or its natural size, whatever the selectors say. */
const SHAPING = /^(width|height|viewbox|src|open|type|value|size|rows|cols|colspan|slot)$/i

const isSheetOwner = ({ nodeName }: Node) => /^(style|link)$/i.test(nodeName)
const holdsSheet = (node: Node): boolean =>
  node.nodeType === 1 && (isSheetOwner(node) || [...(node as Element).children].some(holdsSheet))

/** Marks what is stale once an element has gained or lost a feature that selectors may look at. */
export function featureChanged(tree: StyleTree, element: Element, feature: string): void {
  if (tree.isMatchingAll) return
  const reach = tree.rules.reaches.get(feature)
  if (reach === SELF) tree.mark(element, MATCH)
  else if (reach === DESCENDANTS) tree.mark(element, SUBTREE)
  else if (reach === EVERYONE) tree.markStyle(tree.root!, SUBTREE)
  else if (reach === SIBLINGS) {
    for (let next: Element | null = element; next; next = next.nextElementSibling) tree.mark(next, SUBTREE)
  }
}

export function setTopLayer(tree: StyleTree, element: Element, isLifted: boolean): void {
  const { states } = tree
  if (states.topLayer.includes(element) === isLifted) return
  states.topLayer = isLifted ? [...states.topLayer, element] : states.topLayer.filter((other) => other !== element)
  featureChanged(tree, element, ':modal')
}

/** Follows every change to the document and its sheets. This runs on each write, so it only marks. */
export function watchChanges(
  tab: Tab,
  tree: StyleTree,
  onMutation: (target: Node, record: MutationRecord) => void,
): void {
  const { window, document, patch } = tab
  installSheets(tab, () => tree.sheetsChanged())
  patch(window.HTMLStyleElement.prototype, {
    get disabled(): boolean {
      return Reflect.get(this, PropertySymbol.disabled)
    },
    set disabled(value: boolean) {
      Reflect.set(this, PropertySymbol.disabled, Boolean(value))
      tree.sheetsChanged()
    },
  })

  function attributeChanged(element: Element, name: string, old: string | null) {
    const value = element.getAttribute(name)
    // happy-dom reports an empty old value as null, so the removal of `hidden` would look like no change.
    if (value === old && value !== null) return
    if (name === 'open' && value === null) setTopLayer(tree, element, false)
    if (name === 'style') tree.mark(element, VALUES)
    else if (isSheetOwner(element)) return tree.sheetsChanged()
    else if (name === 'class') {
      const [before, after] = [classesOf(old), classesOf(value)]
      for (const each of [...before, ...after]) {
        if (before.includes(each) !== after.includes(each)) featureChanged(tree, element, `.${each}`)
      }
    } else if (name === 'id') for (const id of [old, value]) featureChanged(tree, element, `#${id}`)
    else if (SHAPING.test(name)) tree.mark(element, SHAPE)
    featureChanged(tree, element, `[${name.toLowerCase()}`)
  }

  function childrenChanged(parent: Node, node: Node | undefined) {
    const element = ((parent as ShadowRoot).nodeType === 11 ? (parent as ShadowRoot).host : parent) as Element
    if (parent === document || isSheetOwner(parent) || (node && holdsSheet(node))) tree.sheetsChanged()
    tree.mark(element, element.localName === 'select' ? SHAPE : CHILDREN)
    featureChanged(tree, element, ':empty')
    for (const slot of element.shadowRoot?.querySelectorAll('slot') ?? []) tree.mark(slot, CHILDREN)
    if (node?.nodeType !== 1) return
    tree.remove(node)
    for (const lifted of tree.states.topLayer) if (!lifted.isConnected) setTopLayer(tree, lifted, false)
    if (tree.isMatchingAll) return
    const reach = tree.rules.reaches.get(':children')
    if (reach === EVERYONE) featureChanged(tree, element, ':children')
    else if (reach) tree.mark(element, reach === SELF ? ORDER : SUBTREE)
  }

  const report = Reflect.get(window.Node.prototype, PropertySymbol.reportMutation) as (record: MutationRecord) => void
  patch(window.Node.prototype, {
    [PropertySymbol.reportMutation](record: MutationRecord) {
      report.call(this, record)

      const target = outer(this) as Element
      onMutation(target, record)
      if (!target.isConnected) return
      if (record.type === 'attributes') attributeChanged(target, record.attributeName!, record.oldValue)
      else if (record.type === 'childList') childrenChanged(target, record.addedNodes[0] ?? record.removedNodes[0])
      else if (target.parentNode) childrenChanged(target.parentNode, undefined)
    },
  })
}
