import { AsyncLocalStorage } from 'node:async_hooks'
import timers from 'node:timers'
import { ORIGIN, missing, type FileRequest, type Refusal, type Reply } from '../../server/protocol.ts'
import type { Tab } from '../tab.ts'

type Route = (asking: FileRequest) => Promise<Reply | Refusal>

export interface Routes {
  /** The route for a URL: the one with the longest prefix. */
  routeOf: (url: string) => Route | undefined
  /** The URL of the oldest request that has no answer yet. */
  awaited: () => string | undefined
}

const { Request } = globalThis

export function installRoutes({ options, realm, window, onClose }: Tab): Routes {
  const routes = Object.entries(options.routes).sort(([a], [b]) => b.length - a.length)
  const answering = new AsyncLocalStorage<true>()
  onClose(() => answering.disable())

  // The clock stands still until a route has answered, so the timers of one that plays a slow server must be real.
  for (const name of routes.length > 0 ? (['setTimeout', 'clearTimeout'] as const) : []) {
    const own = window[name] as Function
    realm.expose({
      [name]: (...args: unknown[]) => Reflect.apply(answering.getStore() ? timers[name] : own, undefined, args),
    })
  }

  const unanswered = new Set<{ url: string }>()
  async function answer(
    handler: (typeof routes)[number][1],
    { url, body, ...init }: FileRequest,
  ): Promise<Reply | Refusal> {
    const request = { url }
    unanswered.add(request)
    try {
      const response = await answering.run(
        true,
        handler,
        new Request(url, { ...init, body: body as BodyInit | undefined }),
      )
      if (typeof response?.arrayBuffer !== 'function') throw new TypeError('it did not return a Response')
      if (response.type === 'error') throw new TypeError('it returned a network error')
      const bytes = new Uint8Array(await response.arrayBuffer())
      return { status: response.status, headers: Object.fromEntries(response.headers), bytes }
    } catch (error) {
      return missing(`its entry in \`routes\` failed: ${(error as Error)?.message ?? String(error)}`)
    } finally {
      unanswered.delete(request)
      // While it is enabled, every promise costs more.
      if (unanswered.size === 0) answering.disable()
    }
  }

  function routeOf(url: string): Route | undefined {
    const handler = routes.find(([prefix]) => url.startsWith(prefix.replace(/^\/(?!\/)/, `${ORIGIN}/`)))?.[1]
    return handler && ((asking) => answer(handler, asking))
  }
  return { routeOf, awaited: () => unanswered.values().next().value?.url }
}
