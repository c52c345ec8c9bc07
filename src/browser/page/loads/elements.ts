import { LoadError, shown } from '../../../page/loads/failures.ts'
import type { FileKind } from '../../../page/page.ts'
import { afterSet, inRealmOf, wrap, type Frame } from '../frame.ts'
import { eventOn, holdClock, patiently } from '../real-time.ts'
import { HeldEvents } from './held-events.ts'

/** A large picture takes this long to decode on a busy machine. */
const IMAGE_PATIENCE_MS = 10_000
const LOADING = 'img[src], script[src], link[rel~=stylesheet], audio, video'

/** Reports a file that an element could not have, as a load. */
export async function reportElement(frame: Frame, url: string, file: FileKind): Promise<void> {
  const why = await frame.loads.track(shown(url), frame.node.whyFailed(url))
  frame.failures.report(new LoadError(url, why ?? { reason: 'Chromium cannot decode it' }), file)
}

/** An image's `load` and `error` land as loads. The clock waits for what other elements fetch. */
export function installElementLoads(frame: Frame, watchMedia: (element: HTMLMediaElement) => void): void {
  const { window, document, loads, failures, node } = frame
  const images = new WeakMap<HTMLImageElement, HeldEvents>()

  async function landImage(image: HTMLImageElement) {
    const url = image.src
    if (!images.has(image)) images.set(image, new HeldEvents(frame, image, ['load', 'error']))
    const held = images.get(image)!
    if (!image.getAttribute('src') || image.loading === 'lazy') return held.cancel()
    failures.asked(url)
    let events: Event[] = []
    const ended = held.until('load', 'error').then((all) => (events = all))
    const failed = async () => {
      await patiently(node, ended, IMAGE_PATIENCE_MS)
      if (events[0]?.type !== 'error') return undefined
      return (await node.whyFailed(url)) ?? { reason: 'Chromium cannot decode it' }
    }
    const why = await loads.track(shown(url), failed())
    if (why) failures.report(new LoadError(url, why), 'image')
    held.release(events)
  }

  afterSet<HTMLImageElement>(window.HTMLImageElement.prototype, 'src', (image) => void landImage(image))
  wrap<HTMLImageElement>(window.HTMLImageElement.prototype, 'setAttribute', function (native, name, value) {
    native(name, value)
    if (name === 'src') void landImage(this)
  })

  document.addEventListener(
    'error',
    ({ target, isTrusted }) => {
      const isOfMarkup = target instanceof window.HTMLImageElement && !images.has(target)
      if (isTrusted && isOfMarkup && target.getAttribute('src')) void reportElement(frame, target.src, 'image')
    },
    true,
  )

  const seen = new WeakSet<Element>()
  function awaitElement(element: Element) {
    if (seen.has(element)) return
    seen.add(element)
    if (element instanceof window.HTMLMediaElement) return watchMedia(element)
    const isLoaded =
      element instanceof window.HTMLImageElement &&
      (element.complete || images.has(element) || element.loading === 'lazy')
    // The load event waits for those of the markup.
    if (!isLoaded && document.readyState !== 'loading') holdClock(node, eventOn(element, 'load', 'error'))
  }

  function onChanges(records: MutationRecord[]) {
    for (const added of records.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (!(added instanceof window.Element)) continue
      if (added.matches(LOADING)) awaitElement(added)
      added.querySelectorAll(LOADING).forEach(awaitElement)
    }
  }
  new window.MutationObserver(inRealmOf(window, onChanges)).observe(document, { childList: true, subtree: true })
}
