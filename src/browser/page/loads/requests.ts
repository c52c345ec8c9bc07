import { LoadError, shown } from '../../../page/loads/failures.ts'
import { kindOfCall, type Call } from '../../../page/loads/file-kinds.ts'
import type { Why } from '../../protocol.ts'
import { wrap, type Frame } from '../frame.ts'
import type { Arrivals } from './arrivals.ts'
import { HeldEvents } from './held-events.ts'

const ENDINGS = ['load', 'error', 'abort', 'timeout', 'loadend']

function report({ failures }: Frame, call: Call, why: Why | undefined) {
  if (why) failures.report(new LoadError(call.url, why), kindOfCall(call))
}

/** Chromium makes the request. Its answer lands as a load. */
export function installFetch(frame: Frame, arrivals: Arrivals): void {
  const { window, loads, failures, node } = frame
  // Taken before the reading of a body is made to hold the clock.
  const readBody = Reflect.get(window.Response.prototype, 'arrayBuffer')

  async function fetchWhole(native: typeof fetch, request: Request) {
    const response = await native(request)
    const body = await readBody.call(response.clone())
    if (response.ok) arrivals.add(request.url, body)
    return response
  }

  async function land(native: typeof fetch, request: Request, call: Call) {
    failures.asked(call.url)
    const fetched = fetchWhole(native, request)
    const whyFailed = () => (request.signal.aborted ? undefined : node.whyFailed(call.url))
    report(frame, call, await loads.track(shown(call.url), fetched.then(whyFailed, whyFailed)))
    return fetched
  }

  wrap(window, 'fetch', (native, input, init) => {
    const site = new Error()
    return new window.Promise((resolve) => {
      const request = new window.Request(input, init)
      const { url, method } = request
      resolve(land(native, request, { url, method, site, hasRequest: input instanceof window.Request }))
    })
  })
}

export function installXhr(frame: Frame, arrivals: Arrivals): void {
  const { window, document, realm, loads, failures, node } = frame

  class XMLHttpRequest extends window.XMLHttpRequest {
    readonly #events = new HeldEvents(frame, this, ['readystatechange', 'progress', ...ENDINGS])
    #call: Omit<Call, 'site'> | undefined

    override open(method: string, url: string | URL, isAsync = true, user?: string | null, password?: string | null) {
      this.#events.cancel()
      super.open(method, url, isAsync, user, password)
      this.#call = isAsync ? { method: method.toUpperCase(), url: new URL(url, document.baseURI).href } : undefined
    }

    override send(body?: Document | XMLHttpRequestBodyInit | null) {
      super.send(body)
      if (this.#call) void this.#land({ ...this.#call, site: new Error() })
    }

    override abort() {
      this.#events.cancel()
      super.abort()
    }

    async #land(call: Call) {
      failures.asked(call.url)
      const ended = this.#events.until('loadend').then(async (events) => ({
        events,
        why: events.length > 0 ? await node.whyFailed(call.url) : undefined,
      }))
      const { events, why } = await loads.track(shown(call.url), ended)
      report(frame, call, why)
      if (this.response instanceof window.ArrayBuffer && !why) arrivals.add(call.url, this.response)
      // The request is done by now, so each earlier change of its state would look like the last.
      const lastChange = events.findLast(({ type }) => type === 'readystatechange')
      this.#events.release(events.filter((event) => event.type !== 'readystatechange' || event === lastChange))
    }
  }
  realm.expose({ XMLHttpRequest })
}
