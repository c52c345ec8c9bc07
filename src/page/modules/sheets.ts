import { PropertySymbol } from 'happy-dom'
import { shown, type Network } from '../loads/network.ts'
import { decodeText } from '../../server/text.ts'
import type { Tab } from '../tab.ts'
import { onInsertion } from './insertion.ts'

/** A comment, which is passed over, or an `@import` with its URL and its conditions. */
const IMPORT = /\/\*[^]*?\*\/|@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"');]+))\s*\)?([^;]*);?/gi

/** Loads `<link rel="stylesheet">` and `@import`. Each sheet's imports are written into it. */
export function installSheets(tab: Tab, network: Network): void {
  const { window, document, loads, events } = tab
  const linked = new WeakMap<Element, string>()

  async function sheetAt(url: string, through: string[]): Promise<string | undefined> {
    const resource = await network.request({ url, headers: { accept: 'text/css' } }).catch(() => undefined)
    return resource && resource.status < 400 ? expand(decodeText(resource.bytes), url, [...through, url]) : undefined
  }

  async function expand(css: string, base: string, through: string[]): Promise<string> {
    const texts = await Promise.all(
      Array.from(css.matchAll(IMPORT), async ([whole, double, single, bare, conditions]) => {
        const target = double ?? single ?? bare
        if (target === undefined) return whole
        const url = URL.canParse(target, base) && new URL(target, base).href
        const text = (url && !through.includes(url) && (await sheetAt(url, through))) || ''
        const media = conditions.replace(/\b(?:layer|supports)\b(?:\((?:[^()]|\([^()]*\))*\))?/g, '').trim()
        const layer = /\blayer\b(?:\(([^)]*)\))?/.exec(conditions)
        const layered = layer ? `@layer ${layer[1] ?? ''} {${text}}` : text
        return media ? `@media ${media} {${layered}}` : layered
      }),
    )
    return css.replace(IMPORT, () => texts.shift()!)
  }

  onInsertion(tab, window.HTMLLinkElement, ['rel', 'href'], (link) => {
    const relations = link.rel.toLowerCase().split(/\s+/)
    const isSheet = relations.includes('stylesheet')
    const wish = `${isSheet} ${link.href}`
    if (!link.getAttribute('href') || linked.get(link) === wish || !(isSheet || /preload|prefetch/i.test(link.rel)))
      return
    linked.set(link, wish)
    // A hint to load early needs no load of its own, but pages wait for its event.
    const work = isSheet ? sheetAt(link.href, []) : Promise.resolve('')
    void loads.track(`the style sheet ${shown(link.href)}`, work).then((css) => {
      if (linked.get(link) !== wish) return
      if (isSheet && css !== undefined) {
        const sheet = new window.CSSStyleSheet()
        sheet.replaceSync(css)
        Reflect.set(link, PropertySymbol.sheet, sheet)
        Reflect.get(document, PropertySymbol.clearComputedStyleCache).call(document)
      }
      events.fireNow(link, new window.Event(css === undefined ? 'error' : 'load'))
    })
  })

  const { prototype } = window.HTMLStyleElement
  const connected = Reflect.get(prototype, PropertySymbol.connectedToDocument) as () => void
  tab.patch(prototype, {
    [PropertySymbol.connectedToDocument]() {
      connected.call(this)
      const css = this.textContent
      if (this.ownerDocument !== document || !/@import/i.test(css)) return
      void loads.track('an @import', expand(css, document.baseURI, [])).then((whole) => {
        if (this.textContent === css) this.textContent = whole
      })
    },
  })
}
