import type { Task } from '../clock/clock.ts'
import { LoadError, shown } from '../loads/failures.ts'
import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'
import { fileOf } from './file-of.ts'
import { canPlayType, probe, type Recording } from './probe.ts'

const TIMEUPDATE_MS = 250
const UNSUPPORTED = 'Failed to load because no supported source was found.'
const [EMPTY, IDLE, LOADING, NO_SOURCE] = [0, 1, 2, 3]

/** The loading and playing of one `<audio>` or `<video>`. */
export class Player {
  recording: Recording | undefined
  url: URL | undefined
  error: { code: number; message: string } | null = null
  networkState = EMPTY
  paused = true
  rate = 1
  #position = 0
  /** The game time at which `position` was true, while it plays. */
  #since: number | undefined
  #task: Task | undefined
  #loads = 0
  #promises: { resolve(): void; reject(error: unknown): void }[] = []
  readonly #element: HTMLMediaElement
  readonly #tab: Tab
  readonly #network: Network

  constructor(element: HTMLMediaElement, tab: Tab, network: Network) {
    this.#element = element
    this.#tab = tab
    this.#network = network
  }

  get time(): number {
    const played = this.#since === undefined ? 0 : ((this.#tab.clock.now - this.#since) / 1000) * this.rate
    return Math.min(this.#position + played, this.recording?.duration ?? Infinity)
  }

  get ended(): boolean {
    return this.time === this.recording?.duration && !this.#element.loop
  }

  /** Each event is a task of its own. */
  fire(...types: string[]): void {
    const { clock, events, window } = this.#tab
    for (const type of types) {
      clock.after(0, `a ${type} listener`, () => events.fireNow(this.#element, new window.Event(type)))
    }
  }

  /** Forgets the old source, and loads the present one unless it is to wait for `play`. */
  reset(isWanted: boolean): void {
    this.#halt()
    this.#refuse('AbortError', 'The play() request was interrupted by a new load request.')
    if (this.networkState !== EMPTY) this.fire('emptied')
    Object.assign(this, { recording: undefined, url: undefined, error: null, networkState: EMPTY, paused: true })
    this.#position = 0
    this.#loads++
    if (isWanted) void this.#load()
  }

  play(): Promise<void> {
    if (!this.#isAllowed()) {
      const message = "play() failed because the user didn't interact with the document first."
      return Promise.reject(new DOMException(message, 'NotAllowedError'))
    }
    if (this.error) return Promise.reject(new DOMException(UNSUPPORTED, 'NotSupportedError'))
    if (this.networkState === EMPTY) void this.#load()
    if (this.ended) this.seek(0)
    if (this.paused) this.fire('play', ...(this.recording ? [] : ['waiting']))
    this.paused = false
    const promise = new Promise<void>((resolve, reject) => this.#promises.push({ resolve, reject }))
    if (this.recording) this.#begin()
    return promise
  }

  pause(): void {
    if (this.paused) return
    this.#halt()
    this.paused = true
    this.fire('timeupdate', 'pause')
    this.#refuse('AbortError', 'The play() request was interrupted by a call to pause().')
  }

  seek(time: number): void {
    const isReplay = this.#since !== undefined && time === 0 && this.time > 0
    this.alter(() => (this.#position = Math.max(0, time)))
    if (this.recording) this.fire('seeking', 'timeupdate', 'seeked')
    if (isReplay) this.#report()
  }

  /** Makes a change that may move the end. */
  alter(change: () => unknown): void {
    const wasPlaying = this.#since !== undefined
    this.#halt()
    change()
    if (wasPlaying) this.#run()
  }

  /** Chromium's autoplay policy. */
  #isAllowed() {
    return this.#tab.activation.hasBeenActive || (this.#element.localName === 'video' && this.#element.muted)
  }

  async #load() {
    const element = this.#element
    const sources = [...element.querySelectorAll('source')].filter(({ type }) => !type || canPlayType(type))
    const addresses = (element.hasAttribute('src') ? [element] : sources).map((one) => one.getAttribute('src') ?? '')
    if (addresses.length === 0) return
    const load = ++this.#loads
    this.networkState = LOADING
    this.fire('loadstart')
    const errors: unknown[] = []
    const found = await this.#tab.loads.track(
      `the media ${addresses[0].slice(0, 200)}`,
      this.#firstOf(addresses, errors),
      { url: addresses[0] },
    )
    if (load !== this.#loads) return
    const file = element.localName === 'video' ? 'video' : 'sound'
    this.#network.failures.report(errors, file, { replacedBy: found && shown(found.url.href) })
    Object.assign(this, found, { networkState: found ? IDLE : NO_SOURCE })
    if (!found) {
      this.error = { code: 4, message: UNSUPPORTED }
      this.fire('error')
      return this.#refuse('NotSupportedError', UNSUPPORTED)
    }
    this.fire('progress', 'suspend', 'durationchange', 'loadedmetadata', 'loadeddata', 'canplay')
    if (!this.paused) this.#begin()
    else if (element.autoplay && this.#isAllowed()) this.play().catch(() => {})
    this.fire('canplaythrough')
  }

  async #firstOf(addresses: string[], errors: unknown[]) {
    for (const address of addresses.filter(Boolean)) {
      const resource = await this.#network.file(address).catch((error: unknown) => void errors.push(error))
      if (!resource) continue
      const recording = await probe(resource.bytes)
      if (recording) return { recording, url: resource.url }
      errors.push(new LoadError(resource.url.href, { reason: 'it is not a sound or video that a browser can play' }))
    }
    return undefined
  }

  #begin() {
    if (this.#since === undefined) {
      this.#run()
      this.fire('playing')
      this.#report()
    }
    const promises = this.#promises.splice(0)
    this.#tab.clock.after(0, 'a sound', () => promises.forEach((promise) => promise.resolve()))
  }

  #report() {
    if (!this.#element.muted && this.recording!.channels > 0) this.#tab.options.onSound({ file: fileOf(this.url) })
  }

  #run() {
    const { clock } = this.#tab
    const left = ((this.recording!.duration - this.time) * 1000) / this.rate || 0
    this.#since = clock.now
    this.#task = clock.after(Math.min(left, TIMEUPDATE_MS), 'a sound', () => {
      this.#halt()
      this.fire('timeupdate')
      if (left > TIMEUPDATE_MS) return this.#run()
      this.#position = this.#element.loop ? 0 : this.recording!.duration
      if (this.#element.loop) return this.#run()
      this.paused = true
      this.fire('pause', 'ended')
    })
  }

  #halt() {
    this.#position = this.time
    this.#since = undefined
    this.#tab.clock.cancel(this.#task)
  }

  #refuse(name: string, message: string) {
    for (const promise of this.#promises.splice(0)) promise.reject(new DOMException(message, name))
  }
}
