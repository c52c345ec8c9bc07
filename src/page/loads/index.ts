import type { Tab } from '../tab.ts'
import { installBlobs } from './blob.ts'
import { installDatabases } from './databases.ts'
import { installFetch } from './fetch.ts'
import { installFileReader } from './file-reader.ts'
import { createNetwork, type Network } from './network.ts'
import { installOffline } from './offline.ts'
import { scopeOf, type Scope } from './scope.ts'
import { installStreams } from './streams.ts'
import { installWasm } from './wasm.ts'
import { installXhr } from './xhr.ts'

export { bytesOfBlob } from './blob.ts'
export type { Network, Resource } from './network.ts'

/** `fetch`, XHR, blobs and WebAssembly. */
export function installNetwork(tab: Tab): Network {
  const network = createNetwork(tab)
  installLoading(scopeOf(tab), network)
  tab.onClose(installDatabases(scopeOf(tab), tab.options.storage.databases ?? {}))
  // Node's would count real time.
  tab.patch(AbortSignal, {
    timeout(delay: number) {
      const controller = new AbortController()
      tab.clock.after(delay, 'a timeout', () => controller.abort(new DOMException('signal timed out', 'TimeoutError')))
      return controller.signal
    },
  })
  const fetch = tab.window.fetch.bind(tab.window)
  tab.patch(tab.window.navigator, {
    sendBeacon(url: string, body?: BodyInit) {
      fetch(url, { method: 'POST', body }).catch(() => {})
      return true
    },
  })
  return network
}

/** What a window and a worker both load with. */
export function installLoading(scope: Scope, network: Network): void {
  installBlobs(scope, network)
  installFileReader(scope)
  installFetch(scope, network)
  installXhr(scope, network)
  installWasm(scope, network)
  installStreams(scope)
  installOffline(scope, network)
}
