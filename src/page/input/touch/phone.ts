import type { Tab } from '../../tab.ts'
import { MOST_FINGERS } from './fingers.ts'

const BRANDS = [
  { brand: 'Chromium', version: '156' },
  { brand: 'Not.A/Brand', version: '99' },
]
const DETAILS = { architecture: '', bitness: '', model: 'K', platformVersion: '10.0.0', formFactors: ['Mobile'] }

/** What a game's feature tests find on an Android phone, beside its user agent, its media queries and `ontouchstart`. */
export function installPhone({ window, document, realm, patch }: Tab): void {
  const summary = { brands: BRANDS, mobile: true, platform: 'Android' }
  patch(window.navigator, {
    maxTouchPoints: MOST_FINGERS,
    platform: 'Linux armv81',
    userAgentData: {
      ...structuredClone(summary),
      toJSON: () => structuredClone(summary),
      async getHighEntropyValues(hints: string[]) {
        const asked = Object.entries(DETAILS).filter(([name]) => hints.includes(name))
        return structuredClone({ ...summary, ...Object.fromEntries(asked) })
      },
    },
  })

  patch(window.screen.orientation, {
    // The player holds the phone as `viewport` has it, whatever is asked for.
    async lock() {
      if (document.fullscreenElement) return
      const message = 'The page needs to be fullscreen in order to call screen.orientation.lock().'
      throw new window.DOMException(message, 'SecurityError')
    },
  })
  realm.expose({
    get orientation() {
      return window.screen.orientation.angle
    },
    // A script's own `var orientation` takes its place.
    set orientation(value: unknown) {
      realm.expose({ orientation: value })
    },
    onorientationchange: null,
  })
}
