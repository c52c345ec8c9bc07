import { LoadError } from '../loads/failures.ts'
import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'
import type { Files } from './files.ts'
import { NOT_AN_IMAGE } from './image-size.ts'
import { PICTURE, PIXELS, readPixels, type Picture } from './picture.ts'
import { watchAttributes } from './watch-attributes.ts'

const { URL } = globalThis

/** Whether an image's own file is missing or damaged. One from another origin may well load for a player. */
export const IS_BROKEN = Symbol('is broken')

interface Request {
  isPending: boolean
  picture: Picture | undefined
  /** Resolves when the load has landed, however it went. */
  landed: Promise<void>
}

/** `<img>` and `Image`. */
export function installImages(tab: Tab, network: Network, files: Files): void {
  const { window, document, loads, events, patch } = tab
  const requests = new WeakMap<HTMLImageElement, Request>()
  const addressOf = (image: HTMLImageElement) =>
    image.getAttribute('src') ?? /\S*[^\s,]/.exec(image.getAttribute('srcset') ?? '')?.[0]

  async function fetchPicture(address: string): Promise<Picture | undefined> {
    if (address === '') return undefined
    const { url, bytes } = await network.file(address)
    const picture = files.decode(bytes, url.protocol === 'data:' ? 'a data URL' : url.pathname)
    if (picture) return picture
    const source = (url.protocol === 'blob:' && network.sourceOf(bytes)) || url
    throw new LoadError(source.href, { reason: NOT_AN_IMAGE })
  }

  /** A browser does not ask for the `src` of an image in a template, or of one that offers it other files. */
  function isSrcUsed(image: HTMLImageElement): boolean {
    const root = image.getRootNode()
    const isInTemplate = root.nodeType === root.DOCUMENT_FRAGMENT_NODE && !(root instanceof window.ShadowRoot)
    const hasOthers =
      image.hasAttribute('src') &&
      Boolean(image.getAttribute('srcset') || image.closest('picture')?.querySelector('source'))
    return image.ownerDocument === document && !isInTemplate && !hasOthers
  }

  function load(image: HTMLImageElement) {
    const address = addressOf(image)
    if (address === undefined) return void requests.delete(image)
    let failure: unknown
    const work = fetchPicture(address).catch((error: unknown) => void (failure = error))
    const request: Request = {
      isPending: address !== '',
      // The old picture stays until the new one is there.
      picture: address === '' ? undefined : requests.get(image)?.picture,
      landed: loads
        .track(`the image ${address.slice(0, 200)}`, work, { url: address, delaysLoad: true })
        .then((picture) => {
          if (requests.get(image) !== request) return
          Object.assign(request, { isPending: false, picture })
          if (failure && isSrcUsed(image)) network.failures.report(failure, 'image')
          events.fireNow(image, new window.Event(picture ? 'load' : 'error'))
        }),
    }
    requests.set(image, request)
  }

  const { prototype } = window.HTMLImageElement
  watchAttributes(tab, prototype, ['src', 'srcset'], load)
  for (const [name, natural] of [
    ['width', 'naturalWidth'],
    ['height', 'naturalHeight'],
  ] as const) {
    const other = name === 'width' ? 'height' : 'width'
    patch(prototype, {
      get [natural]() {
        return requests.get(this)?.picture?.[name] ?? 0
      },
      get [name]() {
        const [own, across] = [name, other].map((one) => Number.parseInt(this.getAttribute(one) ?? ''))
        const picture = requests.get(this)?.picture
        if (own >= 0 || !picture) return own >= 0 ? own : 0
        return across >= 0 && this.isConnected ? Math.round((picture[name] * across) / picture[other]) : picture[name]
      },
      set [name](value: number) {
        this.setAttribute(name, String(Math.trunc(value) || 0))
      },
    })
  }
  patch(prototype, {
    get complete() {
      return !requests.get(this)?.isPending
    },
    get src() {
      const address = this.getAttribute('src')
      return address ? (URL.parse(address, document.baseURI)?.href ?? address) : ''
    },
    set src(address: string) {
      this.setAttribute('src', String(address))
    },
    async decode() {
      const request = requests.get(this)
      await request?.landed
      if (request?.picture && requests.get(this) === request) return
      throw new DOMException('The source image cannot be decoded.', 'EncodingError')
    },
    get [IS_BROKEN](): boolean {
      const request = requests.get(this)
      if (!request || request.isPending || request.picture || !this.src) return false
      return this.src.startsWith('data:') || this.src.startsWith(`${window.location.origin}/`)
    },
    [PIXELS]: readPixels,
    [PICTURE]() {
      return requests.get(this)?.picture
    },
  })
}
