import type { Tab } from '../../tab.ts'
import { matchesMedia, supports } from '../css/conditions.ts'

/** The screen is the viewport, and neither ever changes, so their listeners are never called. */
export function installScreen({ window, options, realm, patch }: Tab): void {
  const { width, height } = options.viewport

  class MediaQueryList extends window.EventTarget {
    onchange = null
    readonly media: string
    readonly matches: boolean

    constructor(query: string) {
      super()
      this.media = query
      this.matches = matchesMedia(query, options)
    }

    addListener(listener: EventListener) {
      this.addEventListener('change', listener)
    }

    removeListener(listener: EventListener) {
      this.removeEventListener('change', listener)
    }
  }

  const orientation = Object.assign(new window.EventTarget(), {
    type: width >= height ? 'landscape-primary' : 'portrait-primary',
    angle: 0,
    lock: () =>
      Promise.reject(
        new DOMException('screen.orientation.lock() is not available on this device.', 'NotSupportedError'),
      ),
    unlock() {},
  })
  patch(window.screen, {
    width,
    height,
    availWidth: width,
    availHeight: height,
    availLeft: 0,
    availTop: 0,
    orientation,
  })

  const origin = { offsetLeft: 0, offsetTop: 0, pageLeft: 0, pageTop: 0 }
  realm.expose({
    MediaQueryList,
    matchMedia: (query: string) => new MediaQueryList(String(query)),
    visualViewport: Object.assign(new window.EventTarget(), { width, height, scale: 1, ...origin }),
    CSS: Object.assign(window.CSS, {
      supports: (first: string, value?: string) => supports(value === undefined ? String(first) : `${first}: ${value}`),
    }),
  })
}
