import { STATUS_CODES } from 'node:http'
import { crc32 } from 'node:zlib'
import { ORIGIN, isRefusal, type FileRequest, type Refusal, type Reply } from '../../server/protocol.ts'
import { connectAs, type Connection } from '../../server/connection.ts'
import type { Tab } from '../tab.ts'
import { bytesOfBlob, type ObjectUrls } from './blob.ts'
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
   * What a GET of the URL gives: from the site, `routes`, or a `data:` or `blob:` URL. It rejects when offline, and
   * records each failure in `loads.failed`. It takes real time, so pass it to `loads.track` before the game sees it.
   */
  get(url: string | URL): Promise<Resource>
  /** The same for any request, whose URL is absolute. */
  request(asking: FileRequest): Promise<Resource>
  /** The same without letting anything else run. `routes` cannot answer it. */
  requestNow(asking: FileRequest): Resource
  /** Whether the page itself has the answer: `routes`, or a `data:` or `blob:` URL. */
  isLocal(url: string): boolean
  /** Records a load that failed. */
  fail(url: string, reason: string): void
  /** The URL that a buffer which the game got from `fetch` or XHR came from. A copy of it will do. */
  sourceOf(buffer: ArrayBuffer): URL | undefined
  /** The URLs of the files that have come so far. */
  arrived(): string[]
  readonly objectUrls: ObjectUrls
  readonly site: Connection
}

const SHOWN_URL = 200

/** A URL as a message gives it: the page's own as a path. */
export function shown(url: string): string {
  const text = url.startsWith(`${ORIGIN}/`) ? url.slice(ORIGIN.length) : url
  return text.length > SHOWN_URL ? `${text.slice(0, SHOWN_URL)}…` : text
}

export const statusText = (status: number): string => STATUS_CODES[status] ?? ''

export function createNetwork(tab: Tab): Network {
  const { options, document, loads } = tab
  const site = connectAs({ page: options.url.pathname, folder: options.folder })
  const objectUrls: ObjectUrls = { blobs: new Map(), made: 0 }
  const sources = new Map<string, string>()
  const routeOf = installRoutes(tab)
  const fail = (url: string, reason: string) => void loads.failed.set(shown(url), reason)

  function arrived(url: string, reply: Reply | Refusal): Resource {
    if (isRefusal(reply)) {
      fail(url, reply.reason)
      throw new TypeError(`${shown(url)}: ${reply.reason}`)
    }
    if (reply.status >= 400) fail(url, `${reply.status} ${statusText(reply.status)}`)
    else if (!/^(blob|data):/.test(url)) sources.set(fingerprint(reply.bytes), url)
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
    fail,
    arrived: () => [...sources.values()],
    isLocal: (url) => /^(blob|data):/.test(url) || routeOf(url) !== undefined,
    get: async (url) => network.request({ url: new URL(url, document.baseURI).href }),
    async request(asking) {
      const { url } = asking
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
