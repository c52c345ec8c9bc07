import { PropertySymbol } from 'happy-dom'
import DOMTokenList from 'happy-dom/lib/dom/DOMTokenList.js'
import type { PageWindow } from '../realm/realm.ts'
import { refusal, type Guard, type Guards } from './guards.ts'
import { isBadSelector } from './selectors.ts'

/** https://dom.spec.whatwg.org/#valid-element-local-name */
const ELEMENT_NAME = /^(?:[A-Za-z][^\s/>]*|[:_\u0080-\uffff][\w.:\u0080-\uffff-]*)$/
const ATTRIBUTE_NAME = /^[^\t\n\f\r />=]+$/
const SHADOW_HOST = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/
const POSITION = /^(beforebegin|afterbegin|beforeend|afterend)$/

/** https://dom.spec.whatwg.org/#dom-domtokenlist-add */
const tokens: Guard = (args) => {
  for (const [index, given] of args.entries()) {
    const token = (args[index] = String(given))
    if (token === '') throw refusal('SyntaxError', 'classList: a class name must not be empty.')
    if (/[\t\n\f\r ]/.test(token))
      throw refusal('InvalidCharacterError', `classList: the class name '${token}' has a space in it.`)
  }
}

const selector: Guard = (args) => {
  if (args.length === 0) throw new TypeError('A selector is required.')
  args[0] = String(args[0])
  if (isBadSelector(args[0])) throw refusal('SyntaxError', `'${args[0]}' is not a valid selector.`)
  // Chromium takes `[a=b i]`, and closes a last bracket by itself. happy-dom does neither.
  if (args[0].includes('['))
    args[0] = args[0].replace(/=([\w-]+) i]/g, '="$1" i]').replace(/\[[\w-]+=("[^"]*"|'[^']*')$/, '$&]')
}

const named =
  (what: string, valid: RegExp, index = 0): Guard =>
  (args) => {
    args[index] = String(args[index])
    if (!valid.test(args[index]))
      throw refusal('InvalidCharacterError', `'${args[index]}' is not a valid ${what} name.`)
  }

const position: Guard = (args) => {
  args[0] = String(args[0]).toLowerCase()
  if (!POSITION.test(args[0])) throw refusal('SyntaxError', `'${args[0]}' is not a position to insert at.`)
}

/** https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity */
function checkInsertion(parent: Node, node: Node) {
  const refuse = (why: string) => refusal('HierarchyRequestError', `The node cannot be inserted here: ${why}.`)
  if (![1, 9, 11].includes(parent.nodeType)) throw refuse('this kind of node has no children')
  if (node.nodeType === 9) throw refuse('it is a document')
  if (outer(node) === outer(parent) || (node.firstChild && node.contains(parent)))
    throw refuse('it contains the parent')
}

/** A `<select>` or a `<form>` is a proxy, whose methods see the object behind it. */
const outer = (node: Node): Node => Reflect.get(node, PropertySymbol.proxy) ?? node

function checkChild(parent: Node, child: Node | null) {
  // happy-dom puts a template's children in its content.
  if ((parent as Element).localName === 'template') return
  if (child && (!child.parentNode || outer(child.parentNode) !== outer(parent)))
    throw refusal('NotFoundError', 'The node is not a child of this node.')
}

/** Trees, names, classes and selectors. */
export function refuseInNodes(window: PageWindow, guards: Guards): void {
  const { Node, Element, DocumentFragment, document } = window
  function insertion(this: Node, [node, child]: Node[]) {
    checkInsertion(this, node)
    checkChild(this, child)
  }
  function insertions(this: Node, args: unknown[]) {
    for (const node of args) if (node instanceof Node) checkInsertion(this, node)
  }
  guards.methods(Node.prototype, {
    appendChild([node]) {
      const root = this.documentElement
      if (root && root !== node && node.nodeType === 1)
        throw refusal('HierarchyRequestError', 'A document has only one element.')
      checkInsertion(this, node)
    },
    insertBefore: insertion,
    replaceChild: insertion,
    removeChild([child]) {
      checkChild(this, child)
    },
  })
  for (const parent of [Element.prototype, DocumentFragment.prototype, document]) {
    guards.methods(parent, { querySelector: selector, querySelectorAll: selector })
  }
  guards.methods(Element.prototype, {
    append: insertions,
    prepend: insertions,
    replaceChildren: insertions,
    attachShadow() {
      if (this.shadowRoot || !SHADOW_HOST.test(this.localName))
        throw refusal('NotSupportedError', `attachShadow: this <${this.localName}> cannot take a shadow root.`)
    },
    matches: selector,
    closest: selector,
    setAttribute: named('attribute', ATTRIBUTE_NAME),
    toggleAttribute: named('attribute', ATTRIBUTE_NAME),
    insertAdjacentElement: position,
    insertAdjacentText: position,
    insertAdjacentHTML(args) {
      position(args)
      args[1] = String(args[1])
      if (!this.parentNode && /beforebegin|afterend/.test(args[0]))
        throw refusal('NoModificationAllowedError', 'insertAdjacentHTML: the element has no parent.')
    },
  })
  guards.methods(document, {
    createElement: named('element', ELEMENT_NAME),
    createElementNS: named('element', ELEMENT_NAME, 1),
  })
  guards.methods(DOMTokenList.prototype, {
    add: tokens,
    remove: tokens,
    replace: tokens,
    toggle(args) {
      if (args.length === 0) throw new TypeError('classList.toggle: a class name is required.')
      tokens([args[0]])
      if (args[1] !== undefined) args[1] = Boolean(args[1])
    },
  })
}
