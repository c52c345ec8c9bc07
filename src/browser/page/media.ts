import { fileOf } from '../../page/audio/file-of.ts'
import type { Task } from '../../page/clock/clock.ts'
import { afterSet, wrap, type Frame } from './frame.ts'
import { reportElement } from './loads/elements.ts'
import { eventOn, holdClock } from './real-time.ts'

/** An `<audio>` or a `<video>` plays in real time, and ends by our clock. Gives the function that takes on a new one. */
export function installMedia(frame: Frame): (element: HTMLMediaElement) => void {
  const { window, options, clock, failures, node } = frame
  const { prototype } = window.HTMLMediaElement
  const watched = new WeakSet<HTMLMediaElement>()
  const endings = new WeakMap<HTMLMediaElement, Task>()

  function watch(element: HTMLMediaElement) {
    if (element.src) failures.asked(element.src)
    const hasSource = element.src || element.querySelector('source')
    if (hasSource && element.preload !== 'none' && element.readyState === 0)
      holdClock(node, eventOn(element, 'canplaythrough', 'error'))
    if (watched.has(element)) return
    watched.add(element)
    element.addEventListener('ended', (event) => event.isTrusted && event.stopImmediatePropagation(), true)
    element.addEventListener('error', () => {
      const file = element.localName === 'video' ? 'video' : 'sound'
      if (element.getAttribute('src')) void reportElement(frame, element.src, file)
    })
  }

  function planEnd(element: HTMLMediaElement, from: number) {
    const left = ((element.duration - from) * 1000) / element.playbackRate
    if (element.loop || !Number.isFinite(left)) return
    const end = () => {
      element.pause()
      element.currentTime = element.duration
      element.dispatchEvent(new window.Event('ended'))
    }
    endings.set(element, clock.after(left, 'the end of a sound', end))
  }

  afterSet(prototype, 'src', watch)
  window.Audio = new Proxy(window.Audio, {
    construct(Native, args, target) {
      const element: HTMLAudioElement = Reflect.construct(Native, args, target)
      watch(element)
      return element
    },
  })
  wrap<HTMLMediaElement>(prototype, 'pause', function (native) {
    clock.cancel(endings.get(this))
    native()
  })
  wrap<HTMLMediaElement>(prototype, 'play', function (native) {
    const from = this.ended ? 0 : this.currentTime
    const isBeginning = this.paused || from === 0
    const playing: Promise<void> = native()
    holdClock(node, playing)
    return playing.then(() => {
      if (!isBeginning) return
      clock.cancel(endings.get(this))
      planEnd(this, from)
      if (!this.muted) options.onSound({ file: fileOf(URL.parse(this.currentSrc) ?? undefined) })
    })
  })
  return watch
}
