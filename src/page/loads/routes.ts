import { AsyncLocalStorage } from 'node:async_hooks'
import timers from 'node:timers'
import { ORIGIN, missing, type FileRequest, type Refusal, type Reply } from '../../server/protocol.ts'
import type { Tab } from '../tab.ts'

type Route = (asking: FileRequest) => Promise<Reply | Refusal>

const { Request } = globalThis

/** Gives the function that finds the route for a URL: the one with the longest prefix. */
export function installRoutes({ options, realm, window, onClose }: Tab): (url: string) => Route | undefined {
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

  let unanswered = 0
  async function answer(
    handler: (typeof routes)[number][1],
    { url, body, ...init }: FileRequest,
  ): Promise<Reply | Refusal> {
    unanswered++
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
      // While it is enabled, every promise costs more.
      if (--unanswered === 0) answering.disable()
    }
  }

  return (url) => {
    const handler = routes.find(([prefix]) => url.startsWith(prefix.replace(/^\/(?!\/)/, `${ORIGIN}/`)))?.[1]
    return handler && ((asking) => answer(handler, asking))
  }
}
