import { moduleTwinOf } from '../../server/cdn.ts'
import type { Connection } from '../../server/connection.ts'
import { attributeOf, scriptsOf, tagsOf, textOf, type Tag } from '../../server/markup.ts'
import { isRefusal, type Markup, type PageSource } from '../../server/protocol.ts'
import { HOOKS } from '../protocol.ts'
import { twinText } from './generated.ts'
import type { Modules } from './modules.ts'

const XHTML = 'http://www.w3.org/1999/xhtml'
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/
const RAW = /^(script|style|noscript|iframe|xmp|noembed|noframes)$/
const CLASSIC = /^(|(text|application)\/(x-)?(java|ecma)script)$/
const ATTACH = `parent.${HOOKS}.attach(window); document.currentScript.remove()`

export interface Prepared {
  html: string
  /** Its classic scripts by URL, and whether the page waits for each. */
  classics: Map<string, { isAwaited: boolean }>
}

const escaped = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)

function htmlOf(markup: Markup[], isRaw = false): string {
  const parts = markup.map((node) => {
    if ('text' in node) return isRaw ? node.text : escaped(node.text)
    if ('comment' in node) return `<!--${node.comment}-->`
    if ('doctype' in node) return `<!doctype ${node.doctype}>`
    const { tag, namespace, attributes, children } = node
    const start = `<${tag}${attributes.map(({ name, value }) => ` ${name}="${escaped(value)}"`).join('')}>`
    if (namespace === XHTML && VOID.test(tag)) return start
    return `${start}${htmlOf(children, namespace === XHTML && RAW.test(tag))}</${tag}>`
  })
  return parts.join('')
}

function setAttribute(tag: Tag, name: string, value?: string) {
  tag.attributes = tag.attributes.filter((other) => other.name !== name)
  if (value !== undefined) tag.attributes.push({ name, value })
}

const scriptWith = (children: Markup[], attributes: Tag['attributes'] = []): Tag => ({
  tag: 'script',
  namespace: XHTML,
  attributes,
  children,
})

/** The document that the page with no browser gets, as HTML whose first script hands the window to the harness. */
export async function prepareDocument(
  page: PageSource,
  url: URL,
  site: Connection,
  modules: Modules,
): Promise<Prepared> {
  const tags = tagsOf(page.markup)
  const baseTag = tags.find((tag) => tag.tag === 'base' && attributeOf(tag, 'href'))
  const base = URL.parse(baseTag ? attributeOf(baseTag, 'href')! : '', url)?.href ?? url.href
  const classics: Prepared['classics'] = new Map()
  let hasTwin = false

  // An installed package stands in for a CDN's file, and need not have its hash.
  for (const tag of tags) setAttribute(tag, 'integrity')
  for (const [index, script] of scriptsOf(page.markup).entries()) {
    const type = (attributeOf(script, 'type') ?? '').trim().toLowerCase()
    const written = attributeOf(script, 'src')
    const source = written ? URL.parse(written, base)?.href : undefined
    // So that its errors name the lines as written.
    const code = '\n'.repeat((script.line ?? 1) - 1) + textOf(script)

    if (type === 'importmap') {
      modules.map = modules.map.with(textOf(script), base)
    } else if (type === 'module' && written === undefined) {
      const own = Object.assign(new URL(base), { search: `?script=${index}`, hash: '' }).href
      modules.addInline(own, code)
      script.children = []
      setAttribute(script, 'src', own)
    } else if (type === 'module' && source) {
      const entry = await modules.entryFor(modules.map.packageFor(source) ?? source, [])
      if (entry.url !== source && !entry.url.startsWith('npm:')) setAttribute(script, 'src', entry.url)
    } else if (CLASSIC.test(type) && source) {
      classics.set(source, { isAwaited: attributeOf(script, 'async') === undefined })
      const twin = moduleTwinOf(new URL(source))
      const lacksFile = twin && isRefusal(await site.ask('file', { url: modules.map.packageFor(source) ?? source }))
      if (lacksFile && !isRefusal(await modules.sourceAt(twin))) {
        hasTwin = true
        setAttribute(script, 'type', 'module')
        setAttribute(script, 'src', modules.generate(twinText((await modules.entryFor(twin, [])).url)))
      } else if (hasTwin) setAttribute(script, 'defer', '')
    } else if (CLASSIC.test(type) && written === undefined) {
      const named = `${code}\n//# sourceURL=${url.origin}${url.pathname}`
      script.children = hasTwin ? [] : [{ text: named }]
      // A module runs after the parser, so the scripts that follow it must wait too.
      if (hasTwin) setAttribute(script, 'src', modules.generate(named))
      if (hasTwin) setAttribute(script, 'defer', '')
    }
  }

  const defines = page.defines ? [scriptWith([], [{ name: 'src', value: page.defines }])] : []
  tags.find(({ tag }) => tag === 'head')!.children.unshift(scriptWith([{ text: ATTACH }]), ...defines)
  return { html: htmlOf(page.markup), classics }
}
