import type { Tab } from '../tab.ts'

/** Elements that a browser knows and happy-dom does not: https://html.spec.whatwg.org/multipage/obsolete.html */
const KNOWN = new Set(
  [
    ['acronym', 'basefont', 'big', 'center', 'dir', 'font', 'frame', 'frameset', 'listing', 'marquee', 'nobr'],
    ['noembed', 'noframes', 'plaintext', 'search', 'selectedcontent', 'strike', 'tt', 'xmp'],
  ].flat(),
)

/** React logs an error for each element that calls itself an HTMLUnknownElement. */
export function installKnownTags({ window, patch }: Tab): void {
  patch(window.HTMLUnknownElement.prototype, {
    get [Symbol.toStringTag]() {
      return KNOWN.has(this.localName) ? 'HTMLElement' : 'HTMLUnknownElement'
    },
  })
}
