import { HTMLElement as DomHtmlElement, Node as DomNode, PropertySymbol } from 'happy-dom'
import type { Tab } from '../tab.ts'

interface Definition {
  elementClass: CustomElementConstructor
  observedAttributes: Set<string>
  lifecycleCallbacks: Record<string, Function | undefined>
}

function* elementsIn(root: ParentNode): Generator<Element> {
  for (const element of Array.from(root.children)) {
    yield element
    if (element.shadowRoot) yield* elementsIn(element.shadowRoot)
    yield* elementsIn(element)
  }
}

/**
 * Upgrades and callbacks, in tree order: https://html.spec.whatwg.org/multipage/custom-elements.html#upgrades
 * happy-dom connects children before their parent, tells an upgraded element nothing of its attributes, swallows a
 * callback's rejection, and disconnects every element of a page that closes.
 */
export function installCustomElements({ window, document, dom, faults, patch, onClose }: Tab): void {
  const registry = window.customElements
  const definitionOf = (name: string): Definition | undefined =>
    Reflect.get(registry, PropertySymbol.registry).get(name)
  const isOurs = (element: Element) => element.ownerDocument === document
  const refusal = (message: string, name: string) => new DOMException(`customElements: ${message}.`, name)
  let isOpen = true
  onClose(() => (isOpen = false))

  function react(element: Element, callback: string, args: unknown[] = []) {
    const definition = definitionOf(element.localName)
    if (!isOpen || !definition || !(element instanceof definition.elementClass) || !isOurs(element)) return
    if (callback === 'attributeChangedCallback' && !definition.observedAttributes.has(args[0] as string)) return
    faults.guard(`a ${callback}`, () => definition.lifecycleCallbacks[callback]?.apply(element, args))
  }

  /** Whether the element was waiting for its class. */
  function upgrade(element: Element): boolean {
    const Class = definitionOf(element.localName)?.elementClass
    if (!Class || Object.getPrototypeOf(element) !== window.HTMLElement.prototype || !isOurs(element)) return false
    const attributes = Array.from(element.attributes, ({ name, value }) => [name, null, value, null])
    const { isConnected } = element
    Object.setPrototypeOf(element, Class.prototype)
    Reflect.set(Class, PropertySymbol.customElementUpgradeTarget, element)
    faults.guard("a custom element's constructor", () => new Class())
    Reflect.set(Class, PropertySymbol.customElementUpgradeTarget, null)
    for (const change of attributes) react(element, 'attributeChangedCallback', change)
    if (isConnected) react(element, 'connectedCallback')
    return true
  }

  /** From the first definition on, so that other pages pay nothing for it. */
  function watchConnections() {
    const connect = Reflect.get(DomNode.prototype, PropertySymbol.connectedToNode) as () => void
    let connected: Element[] | undefined
    patch(DomNode.prototype as unknown as Element, {
      [PropertySymbol.connectedToNode]() {
        const isTop = !connected
        const all = (connected ??= [])
        if (!this.isConnected && definitionOf(this.localName)) all.push(this)
        try {
          connect.call(this)
        } finally {
          if (isTop) connected = undefined
        }
        if (!isTop) return
        for (const element of all) if (element.isConnected && !upgrade(element)) react(element, 'connectedCallback')
      },
    })
  }

  Reflect.set(dom, PropertySymbol.customElementReactionStack, {
    enqueueReaction(element: Element, callback: string, args?: unknown[]) {
      if (callback !== 'connectedCallback') react(element, callback, args)
    },
  })
  patch(DomHtmlElement.prototype, { [PropertySymbol.onCustomElementConnected]() {} })

  const [define, whenDefined] = [registry.define.bind(registry), registry.whenDefined.bind(registry)]
  const badName = (name: string) =>
    /^[a-z][^A-Z\s/>]*$/.test(name) && name.includes('-')
      ? undefined
      : refusal(`"${name}" is not a valid name`, 'SyntaxError')
  let isWatching = false
  patch(registry, {
    define(name: string, Class: CustomElementConstructor, options?: ElementDefinitionOptions) {
      if (typeof Class !== 'function') throw new TypeError('customElements.define: parameter 2 is not a class.')
      if (badName(name)) throw badName(name)
      if (registry.get(name) || registry.getName(Class))
        throw refusal(`"${name}" or its class has already been defined`, 'NotSupportedError')
      if (!isWatching) watchConnections()
      isWatching = true
      define(name, Class, options)
      for (const element of elementsIn(document)) if (element.localName === name) upgrade(element)
    },
    async whenDefined(name: string) {
      if (badName(name)) throw badName(name)
      await whenDefined(name)
      return registry.get(name)
    },
    upgrade(root: Element) {
      for (const element of [root, ...elementsIn(root)]) upgrade(element)
    },
  })
}
