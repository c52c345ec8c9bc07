import { LoadError, shown } from '../loads/failures.ts'
import type { Network } from '../loads/index.ts'
import { usable } from '../loads/network.ts'
import { scopeOf, type Scope } from '../loads/scope.ts'
import type { Scripts } from '../modules/index.ts'
import type { Loader } from '../modules/loader.ts'
import { decodeText } from '../../server/text.ts'
import type { Tab } from '../tab.ts'
import type { Transfer } from './clone.ts'
import type { Post } from './ports.ts'
import { createWorkerScope, type WorkerScope } from './worker-scope.ts'

/**
 * A worker runs on the page's own thread, in a realm of its own. A message to it lands as a load, and what it posts in
 * answer arrives in that same tick, so a round trip takes one frame.
 */
export function installWorkers(tab: Tab, network: Network, post: Post, scripts: Scripts): void {
  const { window, events, clock } = tab
  let count = 0

  function importScripts(scope: Scope, loader: Loader, urls: string[]) {
    for (const url of urls.map((one) => new URL(one, scope.baseUrl()).href)) {
      let resource
      try {
        resource = usable(network.requestNow({ url: loader.map.packageFor(url) ?? url }))
      } catch (error) {
        network.failures.report(error, 'script', { isAwaited: true })
        throw new DOMException(`importScripts: The script at '${url}' failed to load.`, 'NetworkError')
      }
      loader.runClassic(url, decodeText(resource.bytes))
    }
  }

  /** Gives what runs the worker's script. */
  async function prepare(loader: Loader, url: string, isModule: boolean): Promise<() => unknown> {
    if (isModule) {
      const module = await loader.prepare(url)
      return () => module.evaluate()
    }
    const code = await loader.textAt(url)
    return () => loader.runClassic(url, code)
  }

  function install(parent: Scope) {
    class Worker extends window.EventTarget {
      onmessage = null
      onerror = null
      readonly #scope: WorkerScope
      #isTerminated = false

      constructor(address: string | URL, { type, name = '' }: WorkerOptions = {}) {
        super()
        const url = new URL(address, parent.baseUrl()).href
        const onError = (error: unknown) => this.#failed(error)
        const scope = (this.#scope = createWorkerScope(tab, network, { url, name, number: ++count, onError }))
        const loader = scripts.loaderFor(scope)
        post.install(scope)
        install(scope)
        scope.realm.expose({
          postMessage: (data: unknown, transfer?: Transfer) => {
            const event = post.pack(parent.realm.global, data, transfer)
            clock.after(
              0,
              'a message from a worker',
              () => this.#isTerminated || events.fireNow(this, event),
              'postMessage',
            )
          },
          close: () => scope.end(),
          importScripts(...urls: string[]) {
            if (type === 'module')
              throw new scope.realm.global.TypeError("Module scripts don't support importScripts().")
            importScripts(scope, loader, urls)
          },
        })
        scope.loads
          .track(`the worker ${shown(url)}`, prepare(loader, url, type === 'module'))
          .then(
            (run) => run(),
            (error: unknown) => this.#notLoaded(error),
          )
          .catch(onError)
      }

      postMessage(data: unknown, transfer?: Transfer) {
        const scope = this.#scope
        const event = post.pack(scope.realm.global, data, transfer)
        if (!scope.isEnded)
          void scope.loads.track('postMessage to a worker', Promise.resolve()).then(() => scope.dispatch(event))
      }

      terminate() {
        this.#isTerminated = true
        this.#scope.end()
      }

      #notLoaded(error: unknown) {
        if (!(error instanceof LoadError)) throw error
        network.failures.report(error, error.why.importer ? 'script' : 'worker', { isAwaited: true })
        this.#scope.end()
        events.fireNow(this, new window.Event('error'))
      }

      #failed(error: unknown) {
        const event = new window.ErrorEvent('error', { message: `Uncaught ${String(error)}`, cancelable: true })
        // HTML: an error that the worker's owner does not cancel is the owner's own.
        if (events.fireNow(this, event)) parent.faults.report(error, 'a worker')
        else tab.faults.add({ kind: 'uncaught', error, during: 'a worker' })
      }
    }
    parent.realm.expose({ Worker })
  }
  install(scopeOf(tab))
}
