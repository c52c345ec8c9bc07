import type { Network } from '../loads/index.ts'
import { scopeOf } from '../loads/scope.ts'
import type { Scripts } from '../modules/index.ts'
import { ORIGIN } from '../../server/protocol.ts'
import type { Tab } from '../tab.ts'
import { listOf, type Transfer } from './clone.ts'
import { createPost } from './ports.ts'
import { installWorkers } from './workers.ts'

/** Structured clones, channels and workers. */
export function installMessages(tab: Tab, network: Network, scripts: Scripts): void {
  const { realm, window, clock, events } = tab
  const post = createPost(tab)
  post.install(scopeOf(tab))
  installWorkers(tab, network, post, scripts)
  realm.expose({
    postMessage(data: unknown, to: string | (WindowPostMessageOptions & Transfer) = {}, transfer?: Transfer) {
      const origin = typeof to === 'string' ? to : (to.targetOrigin ?? '/')
      if (origin !== '*' && origin !== '/' && !URL.canParse(origin))
        throw new DOMException(`postMessage: '${origin}' is not a target origin.`, 'SyntaxError')
      const event = post.pack(window, data, listOf(typeof to === 'string' ? transfer : to), {
        origin: ORIGIN,
        source: window,
      })
      if (origin === '*' || new URL(origin, ORIGIN).origin === ORIGIN)
        clock.after(0, 'a message', () => events.fireNow(window, event), 'postMessage')
    },
  })
}
