import type { Task } from '../../page/clock/clock.ts'
import { fileOf } from '../../page/audio/file-of.ts'
import { LoadError } from '../../page/loads/failures.ts'
import { wrap, type Frame } from './frame.ts'
import type { Arrivals } from './loads/arrivals.ts'
import { holdClock } from './real-time.ts'

/** Web Audio is Chromium's, but its time and the ends of its sounds are on our clock. */
export function installWebAudio(frame: Frame, arrivals: Arrivals): void {
  const { window, options, clock, loads, failures, node, patch } = frame
  const files = new WeakMap<AudioBuffer, string | undefined>()
  const origins = new WeakMap<BaseAudioContext, number>()
  const endings = new WeakMap<AudioNode, Task>()

  patch(window.AudioContext.prototype, {
    get currentTime(): number {
      if (!origins.has(this)) origins.set(this, clock.now)
      return (clock.now - origins.get(this)!) / 1000
    },
  })
  wrap(window.AudioContext.prototype, 'resume', (native) => {
    const resumed: Promise<void> = native()
    // Before a gesture, it waits for one.
    if (window.navigator.userActivation.hasBeenActive) holdClock(node, resumed)
    return resumed
  })

  wrap(window.BaseAudioContext.prototype, 'decodeAudioData', (native, bytes, onDecoded, onError) => {
    const url = bytes instanceof window.ArrayBuffer ? arrivals.sourceOf(bytes) : undefined
    const decoded = window.Promise.resolve(loads.track<AudioBuffer>('decodeAudioData', native(bytes)))
    decoded.then(
      (buffer) => {
        files.set(buffer, url && fileOf(new URL(url)))
        frame.faults.guard('a callback of decodeAudioData', () => onDecoded?.(buffer))
      },
      (error: unknown) => {
        if (url) failures.report(new LoadError(url, { reason: 'Chromium cannot decode it' }), 'sound')
        frame.faults.guard('a callback of decodeAudioData', () => onError?.(error))
      },
    )
    return decoded
  })

  const isLive = (source: AudioNode) => source.context instanceof window.AudioContext
  const delayUntil = (source: AudioNode, when = 0) => Math.max(0, when - source.context.currentTime)

  function endAfter(source: AudioNode, seconds: number) {
    const planned = endings.get(source)
    if (!Number.isFinite(seconds) || (planned && planned.due <= clock.now + seconds * 1000)) return
    clock.cancel(planned)
    endings.set(
      source,
      clock.after(seconds * 1000, 'the end of a sound', () => source.dispatchEvent(new window.Event('ended'))),
    )
  }

  // Such a node calls its listeners in the order of their adding, so this has to be there before the game's first.
  const silenceEnd = (event: Event) => event.isTrusted && event.stopImmediatePropagation()
  const silenced = (source: AudioNode) => (source.addEventListener('ended', silenceEnd), source)
  for (const kind of ['BufferSource', 'Oscillator', 'ConstantSource']) {
    wrap(window.AudioContext.prototype, `create${kind}`, (native) => silenced(native()))
    const name = kind === 'BufferSource' ? 'AudioBufferSourceNode' : `${kind}Node`
    window[name] = new Proxy(window[name], {
      construct(Native, args, target) {
        const source: AudioNode = Reflect.construct(Native, args, target)
        return isLive(source) ? silenced(source) : source
      },
    })
  }

  function announce(source: AudioNode, delay: number, file?: string) {
    if (delay > 0) clock.after(delay * 1000, 'a sound', () => options.onSound({ file }))
    else if (source.context.state === 'running' || window.navigator.userActivation.hasBeenActive)
      options.onSound({ file })
  }

  wrap<AudioBufferSourceNode>(window.AudioBufferSourceNode.prototype, 'start', function (native, ...args) {
    native(...args)
    const [when, offset = 0, duration = Infinity] = args
    const { buffer, loop, playbackRate } = this
    if (!isLive(this) || !buffer) return
    const length = Math.min(duration, loop ? Infinity : buffer.duration - offset)
    endAfter(this, delayUntil(this, when) + length / Math.abs(playbackRate.value))
    // Libraries play one empty frame to unlock sound.
    if (buffer.length > 1) announce(this, delayUntil(this, when), files.get(buffer))
  })
  wrap<AudioNode>(window.OscillatorNode.prototype, 'start', function (native, when) {
    native(when)
    if (isLive(this)) announce(this, delayUntil(this, when))
  })
  wrap<AudioNode>(window.AudioScheduledSourceNode.prototype, 'stop', function (native, when) {
    native(when)
    if (isLive(this)) endAfter(this, delayUntil(this, when))
  })
}
