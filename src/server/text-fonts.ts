import { createRequire } from 'node:module'
import { replyWith } from './files.ts'
import type { Reply } from './protocol.ts'

// troika's text, which is drei's and Threlte's <Text>, takes its font from a CDN, and the scene around it is suspended
// until that comes. It asks which font has each letter, what forms that font has, and then for the file.

const RESOLVER = /^\w+\.jsdelivr\.net\/gh\/lojjic\/unicode-font-resolver(?:@[^/]+)?\/packages\/data\/([\w-]+)\//
/** Where its older releases take Roboto from. */
const GOOGLE_FONT = /^fonts\.gstatic\.com\/.*\.woff$/
const SCHEMA = 1
/** A block's 256 code points are bits, six to a character, counted from '0'. These are all set. */
const WHOLE_BLOCK = 'o'.repeat(43)

const ANSWERS = new Map<string, unknown>([
  ['codepoint-index', { '.*': { latin: WHOLE_BLOCK } }],
  ['font-meta', { id: 'latin', ranges: 'U+0-FF', typeforms: { 'sans-serif': { normal: [400] } } }],
])

/** The page's one font, or a step on the way to it, if the URL is one that troika asks for. */
export async function textFontFor({ host, pathname }: URL): Promise<Reply | undefined> {
  const folder = RESOLVER.exec(host + pathname)?.[1] ?? ''
  if (folder === 'font-files' || GOOGLE_FONT.test(host + pathname))
    return replyWith(createRequire(import.meta.url).resolve('@fontsource/arimo/files/arimo-latin-400-normal.woff'))
  if (!ANSWERS.has(folder)) return undefined
  const bytes = Buffer.from(JSON.stringify([SCHEMA, ANSWERS.get(folder)]))
  return { status: 200, headers: { 'content-type': 'application/json', 'content-length': String(bytes.length) }, bytes }
}
