import { PropertySymbol } from 'happy-dom'
import { drain } from '../clock/drain.ts'
import type { Markup } from '../../server/protocol.ts'
import { LoadError } from '../loads/failures.ts'
import type { Network } from '../loads/network.ts'
import type { Tab } from '../tab.ts'
import { onInsertion } from './insertion.ts'
import type { Script, ScriptElements } from './script-elements.ts'

const HTML = 'http://www.w3.org/1999/xhtml'
const NO_FRAMES = 'an <iframe> loads nothing. If the game is in it, give that file as `page`'

export interface Parser {
  /** Builds the document node by node, stopping at each script, up to and including the load event. */
  parse(markup: Markup[], before?: HTMLScriptElement): Promise<void>
}

export function installParser(tab: Tab, network: Network, scripts: ScriptElements): Parser {
  const { window, document, loads, events } = tab
  const deferred: Script[] = []
  let inserting: Node | undefined
  /** What the script that the parser is running has written. */
  let written: string[] | undefined

  // Between one load and the next the parser is a single task, in which no timer or frame runs.
  let letGo = () => {}
  const hold = () => loads.hold(new Promise((resolve) => (letGo = resolve)))
  async function waitFor(load: Promise<unknown>) {
    letGo()
    await load
    hold()
  }

  const whenReady = (script: Script) => void script.ready.then(() => script.run())
  onInsertion(tab, window.HTMLScriptElement, ['src'], (element) => {
    const script = element === inserting ? undefined : scripts.prepare(element)
    if (script?.timing === 'now') script.run()
    // Loads land in the order of asking, which is all that `async = false` asks for.
    else if (script) whenReady(script)
  })

  function write(...texts: string[]) {
    if (written) written.push(...texts)
    else tab.faults.remark('document.write was ignored, since no script was being parsed.')
  }
  tab.patch(document, { write, writeln: (...texts: string[]) => write(...texts, '\n') })

  async function start(element: HTMLScriptElement, parent: Node, line?: number) {
    const script = scripts.prepareParsed(element, line)
    if (!script) return
    if (script.timing === 'async') return whenReady(script)
    if (script.timing === 'deferred') return void deferred.push(script)
    if (script.timing === 'blocking') await waitFor(script.ready)
    const texts: string[] = (written = [])
    script.run()
    written = undefined
    await drain()
    if (texts.length === 0) return
    const template = document.createElement('template')
    template.innerHTML = texts.join('')
    await insert(Array.from(template.content.childNodes, markupOf), parent, true)
  }

  function create(node: Markup): Node {
    if ('text' in node) return document.createTextNode(node.text)
    if ('comment' in node) return document.createComment(node.comment)
    if ('doctype' in node) return document.implementation.createDocumentType(node.doctype, '', '')
    const element =
      node.namespace === HTML ? document.createElement(node.tag) : document.createElementNS(node.namespace, node.tag)
    for (const { name, value, namespace } of node.attributes) {
      // The parser takes names that setAttribute refuses, such as the `"` after a stray quote.
      if (!/^[^\s"'<>/=]+$/.test(name)) continue
      if (namespace) element.setAttributeNS(namespace, name, value)
      else element.setAttribute(name, value)
    }
    return element
  }

  async function insert(markup: Markup[], parent: Node, isLive: boolean): Promise<void> {
    for (const node of markup) {
      const made = create(node)
      const tag = 'tag' in node ? node : undefined
      const isWhole = tag && /^(script|style|template|textarea)$/.test(tag.tag)
      if (isWhole) await insert(tag.children, (made as HTMLTemplateElement).content ?? made, false)
      inserting = made
      parent.appendChild(made)
      inserting = undefined
      const framed = isLive && tag?.tag === 'iframe' && (made as Element).getAttribute('src')
      if (framed) network.failures.report(new LoadError(framed, { reason: NO_FRAMES }), 'frame')
      if (tag && !isWhole) await insert(tag.children, made, isLive)
      if (isLive && tag?.tag === 'script' && tag.namespace === HTML)
        await start(made as HTMLScriptElement, parent, tag.line)
    }
  }

  async function enter(state: DocumentReadyState) {
    Reflect.set(document, PropertySymbol.readyState, state)
    await events.fire(document, new window.Event('readystatechange'))
  }

  async function parse(markup: Markup[], before?: HTMLScriptElement) {
    Reflect.set(document, PropertySymbol.readyState, 'loading')
    while (document.lastChild) document.lastChild.remove()
    if (before) await start(before, document)
    await insert(markup, document, true)
    await enter('interactive')
    for (const script of deferred) {
      await waitFor(script.ready)
      script.run()
      await drain()
    }
    await events.fire(document, new window.Event('DOMContentLoaded', { bubbles: true }))
    // Images, style sheets and async scripts hold the load event back, and all that have begun land before this.
    await waitFor(loads.trackLoadEvent())
    await enter('complete')
    await events.fire(window, new window.Event('load'))
    await events.fire(window, Object.assign(new window.Event('pageshow'), { persisted: false }))
  }

  return {
    parse(markup, before) {
      hold()
      return parse(markup, before).finally(() => letGo())
    },
  }
}

function markupOf(node: Node): Markup {
  if (node.nodeType !== node.ELEMENT_NODE)
    return node.nodeType === node.TEXT_NODE ? { text: node.nodeValue! } : { comment: node.nodeValue! }
  const { localName, namespaceURI, attributes, childNodes } = node as Element
  return {
    tag: localName,
    namespace: namespaceURI!,
    attributes: Array.from(attributes, ({ name, value }) => ({ name, value })),
    children: Array.from(childNodes, markupOf),
  }
}
