import type { Steps } from '../../dom/steps.ts'
import type { Tab } from '../../tab.ts'
import { matchesMedia, supports } from '../css/conditions.ts'

export interface Screen {
  /** Tells the page that the viewport has another size. https://drafts.csswg.org/cssom-view/#resizing-viewports */
  announceResize(): Steps
}

/** The screen is as large as the viewport has ever been. */
export function installScreen({ window, dom, options, realm, events, patch }: Tab): Screen {
  const { width, height } = options.viewport
  /** The lists that have been listened to, and what each last reported. A game may make another on every frame. */
  const heard = new Map<MediaQueryList, boolean>()
  dom.devicePixelRatio = options.pixelRatio

  class MediaQueryListEvent extends window.Event {
    readonly media: string
    readonly matches: boolean

    constructor(type: string, init?: MediaQueryListEventInit) {
      super(type, init)
      this.media = init?.media ?? ''
      this.matches = init?.matches ?? false
    }
  }

  class MediaQueryList extends window.EventTarget {
    readonly media: string
    #onchange: unknown = null

    constructor(query: string) {
      super()
      this.media = query
    }

    get matches() {
      return matchesMedia(this.media, options)
    }

    get onchange() {
      return this.#onchange
    }

    set onchange(handler) {
      this.#onchange = handler
      heard.set(this, this.matches)
    }

    override addEventListener(...args: Parameters<EventTarget['addEventListener']>) {
      super.addEventListener(...args)
      if (!heard.has(this)) heard.set(this, this.matches)
    }

    addListener(listener: EventListener) {
      this.addEventListener('change', listener)
    }

    removeListener(listener: EventListener) {
      this.removeEventListener('change', listener)
    }
  }

  /** A phone is upright by nature, and a desktop's screen is as it is. */
  const facingOf = ({ width, height }: Tab['options']['viewport']) => ({
    type: width >= height ? 'landscape-primary' : 'portrait-primary',
    angle: options.touch && width >= height ? 90 : 0,
  })
  const orientation = Object.assign(new window.EventTarget(), {
    ...facingOf(options.viewport),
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
  const visualViewport = Object.assign(new window.EventTarget(), { width, height, scale: 1, ...origin })
  realm.expose({
    MediaQueryListEvent,
    MediaQueryList,
    matchMedia: (query: string) => new MediaQueryList(String(query)),
    visualViewport,
    CSS: Object.assign(window.CSS, {
      supports: (first: string, value?: string) => supports(value === undefined ? String(first) : `${first}: ${value}`),
    }),
  })

  function takeSize({ width, height }: Tab['options']['viewport']) {
    Object.assign(dom, { innerWidth: width, innerHeight: height, outerWidth: width, outerHeight: height })
    Object.assign(visualViewport, { width, height })
    const [wide, high] = [Math.max(width, window.screen.width), Math.max(height, window.screen.height)]
    patch(window.screen, { width: wide, height: high, availWidth: wide, availHeight: high })
  }

  function* turnPhone(): Steps {
    const { width, height } = window.screen
    Object.assign(orientation, facingOf(options.viewport))
    patch(window.screen, { width: height, height: width })
    takeSize(options.viewport)
    yield* events.send(orientation, new window.Event('change'))
    yield* events.send(window, new window.Event('orientationchange'))
  }

  return {
    *announceResize() {
      if (options.touch && facingOf(options.viewport).type !== orientation.type) yield* turnPhone()
      else takeSize(options.viewport)
      for (const target of [window, visualViewport]) yield* events.send(target, new window.Event('resize'))
      for (const [list, matched] of heard) {
        const { media, matches } = list
        if (matches === matched) continue
        heard.set(list, matches)
        yield* events.send(list, new MediaQueryListEvent('change', { media, matches }))
      }
    },
  }
}
