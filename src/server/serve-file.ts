import { ORIGIN, isRefusal, type FileRequest, type Refusal, type Reply } from './protocol.ts'
import { environmentMapFor } from './environment-maps.ts'
import { replyWith } from './files.ts'
import type { Site } from './site.ts'
import { asTailwindCdn, TAILWIND_CDN } from './tailwind.ts'
import { textFontFor } from './text-fonts.ts'
import { decodeText } from './text.ts'

/** What Vite compiles before it serves it. */
const COMPILED = /\.(?:[cm]?ts|[jt]sx|p?css|postcss|less|s[ac]ss|styl(?:us)?|sss)$/i
const SCRIPT = /\.[cm]?js$/i
const PLAIN_FILE = /^$|^\?(?!.*\b(?:worker_file|import|direct|html-proxy)\b)/

export async function serveFile(site: Site, request: FileRequest): Promise<Reply | Refusal> {
  const url = new URL(request.url)
  const destination = await site.find(url, 'file')
  if (isRefusal(destination)) return environmentMapFor(url) ?? (await textFontFor(url)) ?? destination
  const { file, path, isVerbatim, isForbidden } = destination
  const isPublished = url.origin !== ORIGIN
  if (file && url.host === TAILWIND_CDN) return rewritten(await replyWith(file), asTailwindCdn)
  const reads = /^(GET|HEAD)$/.test(request.method ?? 'GET')
  const needsNoVite = (path: string) => reads && !COMPILED.test(path) && PLAIN_FILE.test(url.search)
  if (file && (isVerbatim || isPublished || needsNoVite(file))) {
    const reply = inRange(await replyWith(file), request.headers?.range)
    return SCRIPT.test(file) ? { ...reply, scriptFile: site.nameOf(file) } : reply
  }
  if (!path) return { status: isForbidden ? 403 : 404, headers: {}, bytes: new Uint8Array() }
  const server = await site.context.server()
  const reply = await server.request({ ...request, url: site.base + path.slice(1) + url.search })
  // It is written as a module. Run as a classic script, its constants would take names from the game.
  return path === '/@vite/env' ? rewritten(reply, (code) => `{${code}\n}`) : reply
}

function rewritten(reply: Reply, rewrite: (code: string) => string): Reply {
  const bytes = Buffer.from(rewrite(decodeText(reply.bytes)))
  return { ...reply, headers: { ...reply.headers, 'content-length': String(bytes.length) }, bytes }
}

function inRange(reply: Reply, range = ''): Reply {
  const [, from, to] = /^bytes=(\d*)-(\d*)$/.exec(range) ?? []
  if (!from && !to) return reply
  const { length } = reply.bytes
  const start = from ? Number(from) : Math.max(0, length - Number(to))
  const bytes = reply.bytes.subarray(start, from && to ? Number(to) + 1 : length)
  const span = bytes.length > 0 ? `${start}-${start + bytes.length - 1}` : '*'
  const headers = {
    ...reply.headers,
    'content-length': String(bytes.length),
    'content-range': `bytes ${span}/${length}`,
  }
  return { status: bytes.length > 0 ? 206 : 416, headers, bytes }
}
