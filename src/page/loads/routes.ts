import { AsyncLocalStorage } from 'node:async_hooks'
import timers from 'node:timers'
import type { FileRequest, Refusal, Reply } from '../../server/protocol.ts'
import type { Tab } from '../tab.ts'
import { answerRoute, handlerFor, type Handler } from './route-answer.ts'

type Route = (asking: FileRequest) => Promise<Reply | Refusal>

export interface Routes {
  /** The route for a URL: the one with the longest prefix. */
  routeOf: (url: string) => Route | undefined
  /** The URL of the oldest request that has no answer yet. */
  awaited: () => string | undefined
}

export function installRoutes({ options, realm, window, onClose }: Tab): Routes {
  const routes = Object.keys(options.routes)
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
  async function answer(handler: Handler, asking: FileRequest): Promise<Reply | Refusal> {
    const request = { url: asking.url }
    unanswered.add(request)
    try {
      return await answerRoute((given) => answering.run(true, handler, given), asking)
    } finally {
      unanswered.delete(request)
      // While it is enabled, every promise costs more.
      if (unanswered.size === 0) answering.disable()
    }
  }

  function routeOf(url: string): Route | undefined {
    const handler = handlerFor(options.routes, url)
    return handler && ((asking) => answer(handler, asking))
  }
  return { routeOf, awaited: () => unanswered.values().next().value?.url }
}
