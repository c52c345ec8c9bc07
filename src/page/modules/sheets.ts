import { PropertySymbol } from 'happy-dom'
import { shown } from '../loads/failures.ts'
import type { Network } from '../loads/network.ts'
import { decodeText } from '../../server/text.ts'
import type { Tab } from '../tab.ts'
import { onInsertion } from './insertion.ts'

/** A comment, which is passed over, or an `@import` with its URL and its conditions. */
const IMPORT = /\/\*[^]*?\*\/|@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"');]+))\s*\)?([^;]*);?/gi

/** Loads `<link rel="stylesheet">` and `@import`. Each sheet's imports are written into it. */
export function installSheets(tab: Tab, network: Network): void {
  const { window, document, loads, events } = tab
  const linked = new WeakMap<Element, string>()

  async function sheetAt(url: string, through: string[], errors: Error[]): Promise<string | undefined> {
    const resource = await network.file(url, { accept: 'text/css' }).catch((error: Error) => void errors.push(error))
    return resource && expand(decodeText(resource.bytes), url, [...through, url], errors)
  }

  /** Imports are fetched side by side, and fail in any order. */
  function report(errors: Error[]) {
    network.failures.report(
      errors.sort((a, b) => (a.message < b.message ? -1 : 1)),
      'stylesheet',
    )
  }

  async function expand(css: string, base: string, through: string[], errors: Error[]): Promise<string> {
    const texts = await Promise.all(
      Array.from(css.matchAll(IMPORT), async ([whole, double, single, bare, conditions]) => {
        const target = double ?? single ?? bare
        if (target === undefined) return whole
        const url = URL.canParse(target, base) && new URL(target, base).href
        const text = (url && !through.includes(url) && (await sheetAt(url, through, errors))) || ''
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
    const errors: Error[] = []
    const work = isSheet ? sheetAt(link.href, [], errors) : Promise.resolve('')
    void loads.track(`the style sheet ${shown(link.href)}`, work).then((css) => {
      if (linked.get(link) !== wish) return
      report(errors)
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
      // HTML: a style element of another type is data for a script, such as Tailwind's.
      const isCss = /^(text\/css)?$/i.test(this.getAttribute('type') ?? '')
      if (this.ownerDocument !== document || !isCss || !/@import/i.test(css)) return
      const errors: Error[] = []
      void loads.track('an @import', expand(css, document.baseURI, [], errors)).then((whole) => {
        report(errors)
        if (this.textContent === css) this.textContent = whole
      })
    },
  })
}
