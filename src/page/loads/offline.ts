import { LoadError } from './failures.ts'
import type { Network } from './network.ts'
import type { Scope } from './scope.ts'

const SOCKET_STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 }
const SOURCE_STATES = { CONNECTING: 0, OPEN: 1, CLOSED: 2 }
const CLOSED_ABNORMALLY = 1006

type Offline = Pick<Scope, 'realm' | 'window' | 'loads' | 'baseUrl'> & { events: Pick<Scope['events'], 'fire'> }

/** Connections that stay open. Each fails on the next tick, as it does with no network. */
export function installOffline(
  { realm, window, loads, events, baseUrl }: Offline,
  network: Pick<Network, 'failures'>,
): void {
  async function refuse(api: string, url: string) {
    await loads.track(api, Promise.resolve())
    network.failures.report(new LoadError(url, { reason: `offline: no ${api} connects` }), 'connection')
  }

  class WebSocket extends window.EventTarget {
    readyState = SOCKET_STATES.CONNECTING
    binaryType = 'blob'
    readonly bufferedAmount = 0
    readonly protocol = ''
    readonly extensions = ''
    readonly url: string

    constructor(url: string | URL) {
      super()
      this.url = new URL(url, baseUrl()).href.replace(/^http/, 'ws')
      void refuse('WebSocket', this.url).then(async () => {
        this.readyState = SOCKET_STATES.CLOSED
        await events.fire(this, new window.Event('error'))
        await events.fire(this, new window.CloseEvent('close', { code: CLOSED_ABNORMALLY, wasClean: false }))
      })
    }
    send() {
      if (this.readyState !== SOCKET_STATES.CONNECTING) return
      throw new DOMException("Failed to execute 'send' on 'WebSocket': Still in CONNECTING state.", 'InvalidStateError')
    }
    close() {
      if (this.readyState === SOCKET_STATES.CONNECTING) this.readyState = SOCKET_STATES.CLOSING
    }
  }

  class EventSource extends window.EventTarget {
    readyState = SOURCE_STATES.CONNECTING
    readonly url: string

    constructor(url: string | URL) {
      super()
      this.url = new URL(url, baseUrl()).href
      void refuse('EventSource', this.url).then(async () => {
        if (this.readyState === SOURCE_STATES.CLOSED) return
        this.close()
        await events.fire(this, new window.Event('error'))
      })
    }
    close() {
      this.readyState = SOURCE_STATES.CLOSED
    }
  }

  for (const target of [WebSocket, WebSocket.prototype]) Object.assign(target, SOCKET_STATES)
  for (const target of [EventSource, EventSource.prototype]) Object.assign(target, SOURCE_STATES)
  realm.expose({ WebSocket, EventSource })
}
