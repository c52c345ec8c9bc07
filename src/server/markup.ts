import { isUtf8 } from 'node:buffer'
import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5'
import type { Markup } from './protocol.ts'
import { decodeText } from './text.ts'

export type Tag = Extract<Markup, { tag: string }>

const PRESCAN_BYTES = 1024

export function decodeHtml(bytes: Buffer): string {
  const declared = /<meta[^>]+charset\s*=\s*["']?([\w-]+)/i.exec(bytes.toString('latin1', 0, PRESCAN_BYTES))?.[1]
  // HTML: a page that can be read far enough to say that it is UTF-16 is not.
  const charset = declared?.replace(/^utf-16.*/i, 'utf-8') ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252')
  return decodeText(bytes, charset)
}

/** The tree that a browser builds from the text. */
export function parseMarkup(html: string): Markup[] {
  return parse(html, { sourceCodeLocationInfo: true }).childNodes.map(plain)
}

function plain(node: Tree.ChildNode): Markup {
  if ('value' in node) return { text: node.value }
  if ('data' in node) return { comment: node.data }
  if ('publicId' in node) return { doctype: node.name }
  return {
    tag: node.tagName,
    namespace: node.namespaceURI,
    attributes: node.attrs.map(({ name, value, prefix, namespace }) => ({
      name: prefix ? `${prefix}:${name}` : name,
      // Its keywords are not case-sensitive, and happy-dom's selectors are.
      value: name === 'rel' ? value.toLowerCase() : value,
      namespace,
    })),
    children: ('content' in node ? node.content : node).childNodes.map(plain),
    line: node.sourceCodeLocation?.startTag?.endLine,
  }
}

export function tagsOf(markup: Markup[]): Tag[] {
  return markup.flatMap((node) => ('tag' in node ? [node, ...tagsOf(node.children)] : []))
}

export const scriptsOf = (markup: Markup[]): Tag[] => tagsOf(markup).filter(({ tag }) => tag === 'script')

export const textOf = ({ children }: Tag): string =>
  children.map((child) => ('text' in child ? child.text : '')).join('')

export function attributeOf({ attributes }: Tag, wanted: string): string | undefined {
  return attributes.find(({ name }) => name === wanted)?.value
}
