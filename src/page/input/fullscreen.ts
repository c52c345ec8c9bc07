import { layoutMap } from './keyboard/keys.ts'
import type { Parts } from './parts.ts'

export interface Fullscreen {
  /** Whether the game has taken Escape from the browser, with `navigator.keyboard.lock`. */
  readonly keepsEscape: boolean
  /** The player's way out. False if nothing fills the screen. */
  leave(): boolean
}

/** The viewport is the whole screen already, so nothing changes size. */
export function installFullscreen({ tab, gesture }: Parts): Fullscreen {
  const { window, document, clock, events, faults, patch } = tab
  let holder: Element | null = null
  /** A game that asks through the prefixed method hears the prefixed events. */
  let prefix = ''
  let wantsEscape = false

  const later = (task: () => void) => clock.after(0, 'fullscreen', task)

  function announce(element: Element, type: string) {
    const event = new window.Event(prefix + type, { bubbles: true, composed: true })
    later(() => events.fireNow(element.isConnected ? element : document, event))
  }

  function leave() {
    if (!holder) return false
    announce(holder, 'fullscreenchange')
    holder = null
    return true
  }

  function current() {
    if (holder && !holder.isConnected) leave()
    return holder
  }

  function request(element: Element, by: string) {
    const allowed = element.isConnected && gesture.consume()
    prefix = by
    if (!allowed) faults.remark('Fullscreen was refused: it needs a recent click or key press.')
    return new window.Promise<void>((resolve, reject) =>
      later(() => {
        if (allowed && holder === element) return resolve()
        if (allowed) holder = element
        announce(element, allowed ? 'fullscreenchange' : 'fullscreenerror')
        if (allowed) resolve()
        else reject(new window.TypeError('Permissions check failed'))
      }),
    )
  }

  function exit() {
    if (!current()) return window.Promise.reject(new window.TypeError('Document not active'))
    return new window.Promise<void>((resolve) => later(() => resolve(void leave())))
  }

  function requestPrefixed(this: Element) {
    request(this, 'webkit').catch(() => {})
  }
  const exitPrefixed = () => void exit().catch(() => {})

  patch(window.Element.prototype, {
    requestFullscreen() {
      return request(this, '')
    },
    webkitRequestFullscreen: requestPrefixed,
    webkitRequestFullScreen: requestPrefixed,
  })
  patch(document, {
    fullscreenEnabled: true,
    webkitFullscreenEnabled: true,
    exitFullscreen: exit,
    webkitExitFullscreen: exitPrefixed,
    webkitCancelFullScreen: exitPrefixed,
  })
  for (const name of ['fullscreenElement', 'webkitFullscreenElement', 'webkitCurrentFullScreenElement']) {
    Object.defineProperty(document, name, { get: current, configurable: true })
  }
  for (const name of ['fullscreen', 'webkitIsFullScreen']) {
    Object.defineProperty(document, name, { get: () => current() !== null, configurable: true })
  }
  patch(window.navigator, {
    keyboard: {
      lock(codes: string[] = []) {
        wantsEscape = codes.length === 0 || codes.includes('Escape')
        return window.Promise.resolve()
      },
      unlock() {
        wantsEscape = false
      },
      getLayoutMap: () => window.Promise.resolve(layoutMap(tab.options.keyboardLayout)),
    },
  })
  return {
    get keepsEscape() {
      return wantsEscape && current() !== null
    },
    leave: () => current() !== null && leave(),
  }
}
