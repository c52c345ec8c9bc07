import { PropertySymbol } from 'happy-dom'
import { watchAttributes } from '../canvas/watch-attributes.ts'
import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'
import { Player } from './player.ts'
import { canPlayType } from './probe.ts'

const { URL } = globalThis
const READY_STATES = {
  HAVE_NOTHING: 0,
  HAVE_METADATA: 1,
  HAVE_CURRENT_DATA: 2,
  HAVE_FUTURE_DATA: 3,
  HAVE_ENOUGH_DATA: 4,
}

function finite(name: string, value: number): number {
  if (!Number.isFinite(Number(value))) throw new TypeError(`HTMLMediaElement.${name}: the value is non-finite.`)
  return Number(value)
}

/** `<audio>`, `Audio` and `<video>`. */
export function installMediaElements(tab: Tab, network: Network): void {
  const { window, document, clock, patch } = tab
  const players = new WeakMap<HTMLMediaElement, Player>()
  const volumes = new WeakMap<HTMLMediaElement, number>()
  function playerOf(element: HTMLMediaElement): Player {
    if (!players.has(element)) players.set(element, new Player(element, tab, network))
    return players.get(element)!
  }
  const isEager = (element: HTMLMediaElement) => element.preload !== 'none' || element.autoplay
  const loadedRange = ({ recording }: Player) => {
    const edge = (time: number | undefined) => (index: number) => {
      if (!recording || index >= 1) throw new DOMException(`There is no time range ${index}.`, 'IndexSizeError')
      return time
    }
    return { length: recording ? 1 : 0, start: edge(0), end: edge(recording?.duration) }
  }

  const { prototype } = window.HTMLMediaElement
  watchAttributes(tab, prototype, ['src'], (element) => playerOf(element).reset(isEager(element)))
  const FACTS: Record<string, (player: Player) => unknown> = {
    buffered: loadedRange,
    seekable: loadedRange,
    currentSrc: ({ url }) => url?.href ?? '',
    duration: ({ recording }) => recording?.duration ?? Number.NaN,
    ended: ({ ended }) => ended,
    error: ({ error }) => error,
    networkState: ({ networkState }) => networkState,
    paused: ({ paused }) => paused,
    readyState: ({ recording }) => (recording ? READY_STATES.HAVE_ENOUGH_DATA : READY_STATES.HAVE_NOTHING),
    videoWidth: ({ recording }) => recording?.width ?? 0,
    videoHeight: ({ recording }) => recording?.height ?? 0,
  }
  for (const [name, read] of Object.entries(FACTS)) {
    patch(name.startsWith('video') ? window.HTMLVideoElement.prototype : prototype, {
      get [name]() {
        return read(playerOf(this))
      },
    })
  }
  patch(window.HTMLMediaElement, READY_STATES)
  patch(prototype, {
    ...READY_STATES,
    canPlayType,
    captureStream: undefined,
    load() {
      playerOf(this).reset(true)
    },
    play() {
      return playerOf(this).play()
    },
    pause() {
      playerOf(this).pause()
    },
    get src() {
      const address = this.getAttribute('src')
      return address ? (URL.parse(address, document.baseURI)?.href ?? address) : ''
    },
    set src(address: string) {
      this.setAttribute('src', String(address))
    },
    get currentTime() {
      return playerOf(this).time
    },
    set currentTime(time: number) {
      playerOf(this).seek(finite('currentTime', time))
    },
    get playbackRate() {
      return playerOf(this).rate
    },
    set playbackRate(rate: number) {
      const player = playerOf(this)
      if (player.rate === Number(rate)) return
      player.alter(() => (player.rate = Number(rate)))
      player.fire('ratechange')
    },
    get volume() {
      return volumes.get(this) ?? 1
    },
    set volume(given: number) {
      const volume = finite('volume', given)
      if (volume < 0 || volume > 1) throw new DOMException(`The volume ${volume} is outside 0 to 1.`, 'IndexSizeError')
      if (volume !== this.volume) playerOf(this).fire('volumechange')
      volumes.set(this, volume)
    },
  })

  const { prototype: source } = window.HTMLSourceElement
  patch(source, {
    [PropertySymbol.connectedToNode]() {
      Object.getPrototypeOf(source)[PropertySymbol.connectedToNode].call(this)
      // By then the sources after this one are there too.
      clock.after(0, 'a media element', () => {
        const media = this.parentNode
        if (media instanceof window.HTMLMediaElement && media.networkState === 0 && isEager(media)) media.load()
      })
    },
  })
}
