import { STATUS_CODES } from 'node:http'
import { crc32 } from 'node:zlib'
import { isRefusal, type FileRequest, type Refusal, type Reply } from '../../server/protocol.ts'
import { connectAs, type Connection } from '../../server/connection.ts'
import type { Tab } from '../tab.ts'
import { bytesOfBlob, type ObjectUrls } from './blob.ts'
import { whyPointer } from './damage.ts'
import { FailedLoads, LoadError } from './failures.ts'
import { installRoutes } from './routes.ts'
import { viewOf } from './scope.ts'

export interface Resource {
  url: URL
  status: number
  /** The Content-Type. */
  type: string
  headers: Record<string, string>
  bytes: Uint8Array
}

export interface Network {
  /**
   * The answer to a request: from the site, `routes`, or a `data:` or `blob:` URL. It rejects with a LoadError when
   * there is none. It takes real time, so pass it to `loads.track` before the game sees it.
   */
  request(asking: FileRequest): Promise<Resource>
  /** The same without letting anything else run. `routes` cannot answer it. */
  requestNow(asking: FileRequest): Resource
  /** A GET that also rejects for a 404 and the like. The URL may be relative to the document. */
  file(url: string | URL, headers?: Record<string, string>): Promise<Resource>
  /** Whether the page itself has the answer: `routes`, or a `data:` or `blob:` URL. */
  isLocal(url: string): boolean
  /** The URL of the oldest request that an entry of `routes` has yet to answer. */
  awaitedRoute(): string | undefined
  readonly failures: FailedLoads
  /** The URL that bytes which the game got from `fetch` or XHR came from. A copy of them will do. */
  sourceOf(buffer: ArrayBuffer | ArrayBufferView): URL | undefined
  /** The URLs of the files that have come so far. */
  arrived(): string[]
  readonly objectUrls: ObjectUrls
  readonly site: Connection
}

export const statusText = (status: number): string => STATUS_CODES[status] ?? ''

/** Why an answer is not the file that was asked for. */
export function whyUnusable({ status, bytes }: Pick<Resource, 'status' | 'bytes'>): string | undefined {
  return status >= 400 ? `${status} ${statusText(status)}` : whyPointer(bytes)
}

/** Throws a LoadError unless the answer is the file that was asked for. */
export function usable(resource: Resource): Resource {
  const reason = whyUnusable(resource)
  if (reason) throw new LoadError(resource.url.href, { reason })
  return resource
}

export function createNetwork(tab: Tab): Network {
  const { options, document, faults } = tab
  const site = connectAs({ page: options.url.pathname, firstPage: options.firstPage, folder: options.folder })
  const objectUrls: ObjectUrls = { blobs: new Map(), made: 0 }
  const sources = new Map<string, string>()
  const { routeOf, awaited } = installRoutes(tab)
  const failures = new FailedLoads(faults)

  function arrived(url: string, reply: Reply | Refusal): Resource {
    if (isRefusal(reply)) throw new LoadError(url, reply)
    if (reply.status < 400 && !/^(blob|data):/.test(url)) sources.set(fingerprint(reply.bytes), url)
    return { ...reply, url: new URL(url), type: reply.headers['content-type'] ?? '' }
  }

  function embedded(url: string): Reply | Refusal | undefined {
    const whole = (type: string, bytes: Uint8Array) => ({
      status: 200,
      headers: { 'content-type': type, 'content-length': String(bytes.length) },
      bytes,
    })
    if (url.startsWith('blob:')) {
      const blob = objectUrls.blobs.get(url.replace(/#.*/, ''))
      return blob
        ? whole(blob.type, bytesOfBlob(blob)!)
        : { refused: 'missing', reason: 'no such object URL, or it was revoked' }
    }
    if (!url.startsWith('data:')) return undefined
    const [, type, base64, data] = /^data:([^,]*?)(; *base64 *)?,([^#]*)/i.exec(url) ?? []
    if (data === undefined) return { refused: 'missing', reason: 'a data URL with no comma' }
    const text = data.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    return whole(type || 'text/plain;charset=US-ASCII', Buffer.from(text, base64 ? 'base64' : 'latin1'))
  }

  const network: Network = {
    objectUrls,
    site,
    failures,
    awaitedRoute: awaited,
    arrived: () => [...sources.values()],
    isLocal: (url) => /^(blob|data):/.test(url) || routeOf(url) !== undefined,
    async file(address, headers) {
      const url = URL.parse(address, document.baseURI)?.href
      if (!url) throw new LoadError(String(address), { reason: 'it is not a URL' })
      return usable(await network.request({ url, headers }))
    },
    async request(asking) {
      const { url } = asking
      failures.asked(url)
      return arrived(url, embedded(url) ?? (await (routeOf(url)?.(asking) ?? site.ask('file', asking))))
    },
    requestNow(asking) {
      const { url } = asking
      if (routeOf(url))
        return arrived(url, { refused: 'missing', reason: '`routes` cannot answer a synchronous request' })
      return arrived(url, embedded(url) ?? site.askNow('file', asking))
    },
    sourceOf(buffer) {
      const url = sources.get(fingerprint(viewOf(buffer)))
      return url ? new URL(url) : undefined
    },
  }
  return network
}

/** Loaders copy what they fetch, and pipe it through streams, so only its content can tell where it came from. */
const fingerprint = (bytes: Uint8Array) => `${bytes.length} ${crc32(bytes)}`
