import { GlobalWindow, PropertySymbol, type Window as DomWindow } from 'happy-dom'
import type { PageOptions } from '../options.ts'
import type { Realm } from '../realm/realm.ts'

/** What happy-dom has and a game must not get: Node's own, and what would answer with something made up. */
const WITHHELD = new Set(
  [
    ['Buffer', 'process', 'global', 'gc', 'v8debug', 'happyDOM', 'constructor'],
    ['PerformanceObserver', 'PerformanceEntry', 'PerformanceObserverEntryList', 'cookieStore', 'CookieStore'],
    ['fetch', 'XMLHttpRequest', 'WebSocket', 'getScreenDetails', 'attachEvent', 'detachEvent'],
  ].flat(),
)

const USER_AGENT =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36'
const PHONE_USER_AGENT =
  'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Mobile Safari/537.36'

/** A happy-dom window that loads nothing, runs nothing and goes nowhere by itself. */
export async function createDom({ url, viewport, touch }: PageOptions): Promise<DomWindow> {
  const dom = new GlobalWindow({
    url: url.href,
    ...viewport,
    settings: {
      disableJavaScriptFileLoading: true,
      disableCSSFileLoading: true,
      disableIframePageLoading: true,
      handleDisabledFileLoadingAsSuccess: true,
      navigator: { userAgent: touch ? PHONE_USER_AGENT : USER_AGENT },
      navigation: {
        disableMainFrameNavigation: true,
        disableChildFrameNavigation: true,
        disableChildPageNavigation: true,
      },
    },
  })
  // It fires a load event of its own, which must be over before the game listens.
  await dom[PropertySymbol.readyStateManager].waitUntilComplete()
  return dom
}

/** Makes the realm's global object the window of happy-dom's document. */
export function exposeDom(realm: Realm, dom: DomWindow): void {
  const window = realm.global
  const members = {}
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(dom))) {
    if (!WITHHELD.has(name) && !(name in window)) Object.defineProperty(members, name, descriptor)
  }
  realm.expose(members)
  realm.expose({ window, self: window, top: window, parent: window, frames: window, isSecureContext: true })
  Object.defineProperty(window, Symbol.toStringTag, { value: 'Window', configurable: true })
  Object.defineProperty(dom.document, 'defaultView', { value: window, configurable: true })

  // What happy-dom defers for itself, such as a mutation record or a hashchange event, runs on game time too.
  for (const name of [
    'setTimeout',
    'clearTimeout',
    'requestAnimationFrame',
    'cancelAnimationFrame',
    'queueMicrotask',
  ]) {
    Reflect.set(dom, name, window[name])
  }
}
