import { ORIGIN, isRefusal, type Asking, type Refusal, type Reply } from './protocol.ts'
import { replyWith } from './files.ts'
import type { Site } from './site.ts'

/** What Vite compiles before it serves it. */
const COMPILED = /\.(?:[cm]?ts|[jt]sx|p?css|postcss|less|s[ac]ss|styl(?:us)?|sss)$/i
const PLAIN_FILE = /^$|^\?(?!.*\b(?:worker_file|import|direct|html-proxy)\b)/

export async function serveFile(site: Site, asking: Asking): Promise<Reply | Refusal> {
  const url = new URL(asking.url)
  const spot = await site.find(url, 'file')
  if (isRefusal(spot)) return spot
  const { file, path, isVerbatim, isForbidden } = spot
  const isPublished = url.origin !== ORIGIN
  const reads = /^(GET|HEAD)$/.test(asking.method ?? 'GET')
  if (file && (isVerbatim || isPublished || (reads && !COMPILED.test(file) && PLAIN_FILE.test(url.search)))) {
    return inRange(await replyWith(file), asking.headers?.range)
  }
  if (!path) return { status: isForbidden ? 403 : 404, headers: {}, bytes: new Uint8Array() }
  const server = await site.around.server()
  return server.request({ ...asking, url: site.base + path.slice(1) + url.search })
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
