import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'

const DESCRIPTORS = {
  style: 'normal',
  weight: 'normal',
  stretch: 'normal',
  display: 'auto',
  unicodeRange: 'U+0-10FFFF',
}
const URLS = /url\(\s*(['"]?)(.*?)\1\s*\)/g

/** `FontFace` and `document.fonts`. A font loads or fails as its file does, but text is measured and drawn without it. */
export function installFonts({ realm, window, document, loads, patch }: Tab, network: Network): void {
  async function isServed(source: string, errors: unknown[]) {
    for (const [, , url] of source.matchAll(URLS)) {
      const resource = await network.file(url).catch((error: unknown) => void errors.push(error))
      if (resource) return true
    }
    return false
  }

  class FontFace {
    family: string
    status: FontFaceLoadStatus = 'unloaded'
    readonly loaded: Promise<FontFace>
    readonly #source: unknown
    #settle!: (outcome: Promise<FontFace>) => void

    constructor(family: string, source: unknown, descriptors?: object) {
      Object.assign(this, DESCRIPTORS, descriptors)
      this.family = family
      this.#source = source
      this.loaded = new Promise((resolve) => (this.#settle = resolve))
      this.loaded.catch(() => {})
      if (typeof source !== 'string') void this.load()
    }

    load(): Promise<FontFace> {
      if (this.status === 'unloaded') this.#settle(this.#fetch())
      return this.loaded.then()
    }

    async #fetch() {
      this.status = 'loading'
      const errors: unknown[] = []
      const work = typeof this.#source === 'string' ? isServed(this.#source, errors) : Promise.resolve(true)
      this.status = (await loads.track(`the font ${this.family}`, work)) ? 'loaded' : 'error'
      network.failures.report(errors, 'font')
      if (this.status === 'error') throw new DOMException('A network error occurred.', 'NetworkError')
      return this
    }
  }

  const faces = new Set<FontFace>()
  const named = (font: string) => [...faces].filter(({ family }) => font.includes(family.replaceAll(/['"]/g, '')))
  const loading = () => [...faces].filter(({ status }) => status === 'loading')

  class FontFaceSet extends window.EventTarget {
    get size() {
      return faces.size
    }
    get status() {
      return loading().length > 0 ? 'loading' : 'loaded'
    }
    get ready() {
      return Promise.allSettled(loading().map(({ loaded }) => loaded)).then(() => this)
    }
    add = (face: FontFace) => faces.add(face) && this
    delete = (face: FontFace) => faces.delete(face)
    has = (face: FontFace) => faces.has(face)
    clear = () => faces.clear()
    forEach = (visit: (face: FontFace) => void) => faces.forEach(visit)
    values = () => faces.values()
    check = (font: string) => named(font).every(({ status }) => status === 'loaded')
    load = (font: string) => Promise.all(named(font).map((face) => face.load()));
    [Symbol.iterator] = () => faces.values()
  }

  realm.expose({ FontFace })
  patch(document, { fonts: new FontFaceSet() })
}
