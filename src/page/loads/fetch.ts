import type { FileRequest } from '../../server/protocol.ts'
import { shown } from './failures.ts'
import { reportFetched } from './fetched.ts'
import { statusText, type Network, type Resource } from './network.ts'
import { bufferIn, type Scope } from './scope.ts'

const { Request: NodeRequest, Response: NodeResponse, Headers, FormData } = globalThis
const WITHOUT_BODY = new Set([101, 204, 205, 304])

/** Node's own classes hold the bodies. Reading one that is in memory takes only microtasks, so it needs no tracking. */
export function installFetch(scope: Scope, network: Network): void {
  const { realm, loads } = scope
  const { global } = realm
  const absolute = (url: unknown) => {
    if (URL.canParse(String(url), scope.baseUrl())) return new URL(String(url), scope.baseUrl()).href
    throw new global.TypeError(`Failed to parse URL from ${String(url)}`)
  }

  class Request extends NodeRequest {
    constructor(input: RequestInfo | URL, init?: RequestInit) {
      super(
        input instanceof NodeRequest ? input : absolute(input),
        init?.body ? { ...init, body: bodyOf(scope, init.body) } : init,
      )
    }
  }
  class Response extends NodeResponse {
    override clone() {
      const { body, status, statusText, headers } = super.clone()
      return located(new Response(body, { status, statusText, headers }), this.url)
    }
  }
  for (const [Own, Base] of [
    [Request, NodeRequest],
    [Response, NodeResponse],
  ] as const) {
    const read = async (body: Body) => new Uint8Array(await Base.prototype.arrayBuffer.call(body))
    const members: ThisType<globalThis.Response> & object = {
      async arrayBuffer() {
        return bufferIn(scope, await read(this))
      },
      async bytes() {
        return new global.Uint8Array(await read(this))
      },
      async blob() {
        return new global.Blob([await read(this)], { type: this.headers.get('content-type') ?? '' })
      },
      async json(): Promise<unknown> {
        return global.JSON.parse(await this.text())
      },
    }
    Object.defineProperties(Own.prototype, Object.getOwnPropertyDescriptors(members))
    Object.defineProperty(Own, Symbol.hasInstance, { value: (value: unknown) => value instanceof Base })
  }

  function responseOf({ url, status, headers, bytes }: Resource, method: string) {
    const body = WITHOUT_BODY.has(status) || method === 'HEAD' ? null : (bytes as BodyInit)
    return located(new Response(body, { status, statusText: statusText(status), headers }), url.href.replace(/#.*/, ''))
  }

  async function fetch(input: RequestInfo | URL, init?: RequestInit) {
    const request = new Request(input, init)
    const { url, method, signal } = request
    signal.throwIfAborted()
    const asking: FileRequest = { url, method, headers: Object.fromEntries(request.headers) }
    const failure = new global.TypeError('Failed to fetch')
    const call = { url, method, site: new Error(), hasRequest: input instanceof NodeRequest }
    const report = (outcome: Resource | Error) => signal.aborted || reportFetched(network, call, outcome)
    const work = request.body
      ? request.arrayBuffer().then((body) => network.request({ ...asking, body: new Uint8Array(body) }))
      : network.request(asking)
    return new Promise((resolve, reject) => {
      // The request is held here because Node forgets to abort one that has been collected.
      signal.addEventListener('abort', () => reject(request.signal.reason))
      loads.track(`fetch ${shown(url)}`, work, { url }).then(
        (resource) => {
          report(resource)
          resolve(responseOf(resource, request.method))
        },
        (error: Error) => {
          report(error)
          reject(failure)
        },
      )
    })
  }
  realm.expose({ fetch, Request, Response, Headers })
}

/** The page's FormData is happy-dom's, which Node would send as the text `[object Object]`. */
export function bodyOf({ window }: Scope, body: BodyInit): BodyInit {
  if (!(body instanceof window.FormData)) return body
  const fields = new FormData()
  for (const [name, value] of body) fields.append(name, value)
  return fields
}

function located<Made extends Response>(response: Made, url: string): Made {
  return url ? Object.defineProperties(response, { url: { value: url }, type: { value: 'basic' } }) : response
}
