import type { FileRequest } from '../../server/protocol.ts'
import { decodeText } from '../../server/text.ts'
import { shown } from './failures.ts'
import { bodyOf } from './fetch.ts'
import { reportFetched } from './fetched.ts'
import type { Call } from './file-kinds.ts'
import { statusText, type Network, type Resource } from './network.ts'
import { bufferIn, type Scope } from './scope.ts'

const { Response, Headers } = globalThis
const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 }
const HANDLERS = ['readystatechange', 'loadstart', 'progress', 'abort', 'error', 'load', 'timeout', 'loadend']

export function installXhr(scope: Scope, network: Network): void {
  const { realm, window, loads, events } = scope
  const { global } = realm
  const invalid = (method: string) =>
    new DOMException(
      `Failed to execute '${method}' on 'XMLHttpRequest': The object's state must be OPENED.`,
      'InvalidStateError',
    )

  class XMLHttpRequest extends window.EventTarget {
    readyState = STATES.UNSENT
    responseType: XMLHttpRequestResponseType = ''
    /** Never met: every load lands on the next tick. */
    timeout = 0
    withCredentials = false
    readonly upload = new window.EventTarget()
    #asking?: FileRequest
    #headers = new Headers()
    #isAsync = true
    /** Stands for the request under way, so that an aborted one is not delivered. */
    #sent?: object
    #mimeType?: string
    #resource?: Resource
    #response?: { value: unknown }

    get status() {
      return this.#resource?.status ?? 0
    }
    get statusText() {
      return statusText(this.status)
    }
    get responseURL() {
      return this.#resource?.url.href ?? ''
    }
    get responseText() {
      if (this.responseType === 'json' || this.responseType === 'arraybuffer' || this.responseType === 'blob')
        throw new DOMException(
          `responseText cannot be read with a responseType of '${this.responseType}'.`,
          'InvalidStateError',
        )
      if (!this.#resource || this.readyState < STATES.LOADING) return ''
      const { bytes, type } = this.#resource
      const charset = /charset=([\w-]+)/i.exec(this.#mimeType ?? type)?.[1]
      // The old way to read binary data.
      if (charset !== 'x-user-defined') return decodeText(bytes, charset)
      return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : 0xf700 + byte)).join('')
    }
    get responseXML() {
      const type = /xml|html/.exec(this.#mimeType ?? this.#resource?.type ?? '')?.[0]
      if (!type || this.readyState !== STATES.DONE) return null
      return new window.DOMParser().parseFromString(this.responseText, type === 'xml' ? 'text/xml' : 'text/html')
    }
    get response(): unknown {
      if (this.responseType === '' || this.responseType === 'text') return this.responseText
      if (!this.#resource || this.readyState !== STATES.DONE) return null
      return (this.#response ??= { value: this.#parse(this.#resource) }).value
    }

    open(method: string, url: string | URL, ...rest: unknown[]) {
      if (!URL.canParse(url, scope.baseUrl())) throw new DOMException(`Invalid URL: ${String(url)}`, 'SyntaxError')
      if (!/^[\w!#$%&'*+.^`|~-]+$/.test(method)) throw new DOMException(`'${method}' is not a method.`, 'SyntaxError')
      this.#asking = { method: method.toUpperCase(), url: new URL(url, scope.baseUrl()).href }
      this.#isAsync = rest.length === 0 || Boolean(rest[0])
      this.#headers = new Headers()
      this.#sent = this.#resource = this.#response = undefined
      if (this.readyState !== STATES.OPENED) this.#enter(STATES.OPENED)
    }
    setRequestHeader(name: string, value: string) {
      if (this.readyState !== STATES.OPENED || this.#sent) throw invalid('setRequestHeader')
      this.#headers.append(name, value)
    }
    overrideMimeType(type: string) {
      this.#mimeType = type
    }
    getResponseHeader(name: string) {
      return new Headers(this.#resource?.headers).get(name)
    }
    getAllResponseHeaders() {
      return Array.from(new Headers(this.#resource?.headers), ([name, value]) => `${name}: ${value}\r\n`).join('')
    }

    send(body?: BodyInit | null) {
      if (this.readyState !== STATES.OPENED || this.#sent) throw invalid('send')
      const sent = (this.#sent = {})
      const content =
        body === null || body === undefined || /^(GET|HEAD)$/.test(this.#asking!.method!)
          ? undefined
          : new Response(bodyOf(scope, body))
      const asking = { ...this.#asking!, headers: Object.fromEntries([...(content?.headers ?? []), ...this.#headers]) }
      const call = { url: asking.url, method: asking.method!, site: new Error() }
      if (!this.#isAsync)
        return this.#sendNow(call, {
          ...asking,
          body: typeof body === 'string' && content ? Buffer.from(body) : undefined,
        })
      this.#progress('loadstart')
      const work = content
        ? content.arrayBuffer().then((bytes) => network.request({ ...asking, body: new Uint8Array(bytes) }))
        : network.request(asking)
      const land = (outcome: Resource | Error) => {
        if (this.#sent !== sent) return
        reportFetched(network, call, outcome)
        if ('bytes' in outcome) this.#receive(outcome, sent)
        else this.#end('error')
      }
      loads.track(`XMLHttpRequest ${shown(asking.url)}`, work, { url: asking.url }).then(land, land)
    }
    abort() {
      this.#resource = undefined
      if (this.#sent) this.#end('abort')
      if (this.readyState === STATES.DONE) this.readyState = STATES.UNSENT
    }

    #sendNow(call: Call, asking: FileRequest) {
      try {
        this.#resource = network.requestNow(asking)
      } catch (error) {
        reportFetched(network, call, error as Error)
        this.readyState = STATES.DONE
        throw new DOMException((error as Error).message, 'NetworkError')
      }
      reportFetched(network, call, this.#resource)
      this.#end('load')
    }
    #receive(resource: Resource, sent: object) {
      this.#resource = resource
      this.#enter(STATES.HEADERS_RECEIVED)
      if (this.#sent === sent && resource.bytes.length > 0) this.#enter(STATES.LOADING)
      if (this.#sent === sent && resource.bytes.length > 0) this.#progress('progress')
      if (this.#sent === sent) this.#end('load')
    }
    #end(how: 'load' | 'error' | 'abort') {
      this.#sent = undefined
      this.#enter(STATES.DONE)
      this.#progress(how)
      this.#progress('loadend')
    }
    #enter(state: number) {
      this.readyState = state
      events.fireNow(this, new window.Event('readystatechange'))
    }
    #progress(type: string) {
      const total = this.#resource?.bytes.length ?? 0
      events.fireNow(this, new window.ProgressEvent(type, { lengthComputable: total > 0, loaded: total, total }))
    }
    #parse({ bytes, type }: Resource): unknown {
      if (this.responseType === 'arraybuffer') return bufferIn(scope, bytes)
      if (this.responseType === 'blob') return new global.Blob([bytes as BlobPart], { type: this.#mimeType ?? type })
      if (this.responseType === 'document') return this.responseXML
      try {
        return global.JSON.parse(decodeText(bytes))
      } catch {
        return null
      }
    }
  }
  Object.assign(XMLHttpRequest, STATES)
  Object.assign(XMLHttpRequest.prototype, STATES, Object.fromEntries(HANDLERS.map((type) => [`on${type}`, null])))
  realm.expose({ XMLHttpRequest })
}
