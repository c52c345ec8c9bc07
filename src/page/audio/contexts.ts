import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'
import { AudioBuffer, decode, SAMPLES } from './buffer.ts'
import { LISTENER_PARAMS, PROCESSORS, SOURCES } from './kinds.ts'
import { settingVectors, TIMELINE, WAKE, type NodeClass } from './nodes.ts'
import { AudioParam } from './param.ts'
import { createWorklet } from './processing.ts'
import { Timeline } from './timeline.ts'

const SAMPLE_RATE = 44_100

const closed = (method: string) => new DOMException(`Cannot ${method} a closed AudioContext.`, 'InvalidStateError')

export function defineContexts(tab: Tab, network: Network, nodes: Record<string, NodeClass>): Record<string, Function> {
  const { window, clock, events, loads, faults, activation } = tab
  const soon = (run: () => void) => clock.after(0, 'an audio context', run)

  class PeriodicWave {}

  class AudioListener {
    setPosition = settingVectors('position')
    setOrientation = settingVectors('forward', 'up')
  }

  class BaseAudioContext extends window.EventTarget {
    readonly [TIMELINE] = new Timeline(clock)
    readonly destination: object = new nodes.AudioDestinationNode(this)
    readonly listener = new AudioListener()
    readonly audioWorklet = createWorklet(tab, network)
    readonly sampleRate: number
    state: AudioContextState = 'suspended'
    onstatechange = null

    constructor(sampleRate: number) {
      super()
      if (!(sampleRate >= 3000 && sampleRate <= 768_000))
        throw new DOMException(`An audio context cannot run at ${sampleRate} Hz.`, 'NotSupportedError')
      this.sampleRate = sampleRate
      for (const [name, value] of Object.entries(LISTENER_PARAMS)) {
        Reflect.set(this.listener, name, new AudioParam(this[TIMELINE], value))
      }
    }
    get currentTime() {
      return this[TIMELINE].now
    }
    [WAKE]() {}
    createBuffer(numberOfChannels: number, length: number, sampleRate: number) {
      return new AudioBuffer({ numberOfChannels, length, sampleRate })
    }
    createPeriodicWave() {
      return new PeriodicWave()
    }
    decodeAudioData(data: ArrayBuffer, onDone?: (buffer: AudioBuffer) => void, onError?: (error: unknown) => void) {
      const decoded = decode(tab, network, data, this.sampleRate)
      const tell = (callback?: (value: any) => void) => (value: unknown) =>
        faults.guard('a decodeAudioData callback', () => callback?.(value))
      if (onDone || onError) void decoded.then(tell(onDone), tell(onError))
      return decoded
    }
  }

  for (const [name, { create, args = [] }] of Object.entries({ ...SOURCES, ...PROCESSORS })) {
    if (!create) continue
    Reflect.set(BaseAudioContext.prototype, create, function (this: BaseAudioContext, ...values: unknown[]) {
      return new nodes[name](this, Object.fromEntries(args.map((option, i) => [option, values[i]])))
    })
  }

  class AudioContext extends BaseAudioContext {
    readonly baseLatency = 0.01
    readonly outputLatency = 0
    /** The state that it is in or on its way to. */
    #goal: AudioContextState = 'suspended'
    #isHeldByGame = false
    /** Calls of `resume` from before the first gesture. They settle only once it runs. */
    #waiting: (() => void)[] = []

    constructor({ sampleRate = SAMPLE_RATE }: AudioContextOptions = {}) {
      super(sampleRate)
      this[WAKE]()
      this.state = this.#goal
    }
    override [WAKE]() {
      if (activation.hasBeenActive && this.#goal === 'suspended' && !this.#isHeldByGame) void this.#become('running')
    }
    getOutputTimestamp() {
      return { contextTime: this.currentTime, performanceTime: clock.now }
    }
    async resume() {
      if (this.#goal === 'closed') throw closed('resume')
      this.#isHeldByGame = false
      await (activation.hasBeenActive ? this.#become('running') : new Promise<void>((done) => this.#waiting.push(done)))
    }
    async suspend() {
      if (this.#goal === 'closed') throw closed('suspend')
      this.#isHeldByGame = true
      await this.#become('suspended')
    }
    async close() {
      if (this.#goal === 'closed') throw closed('close')
      await this.#become('closed')
    }

    #become(state: AudioContextState) {
      this.#goal = state
      if (state === 'running') this[TIMELINE].run()
      else this[TIMELINE].halt()
      return new Promise<void>((resolve) =>
        soon(() => {
          resolve()
          if (state === 'running') for (const done of this.#waiting.splice(0)) done()
          if (this.state === state) return
          this.state = state
          soon(() => events.fireNow(this, new window.Event('statechange')))
        }),
      )
    }
  }

  class OfflineAudioContext extends BaseAudioContext {
    readonly length: number
    oncomplete = null
    readonly #result: AudioBuffer

    constructor(first: AudioBufferOptions | number, length = 0, sampleRate = 0) {
      const shape = typeof first === 'object' ? first : { numberOfChannels: first, length, sampleRate }
      super(shape.sampleRate)
      this.#result = new AudioBuffer(shape)
      this.length = this.#result.length
    }
    async startRendering() {
      if (this.state !== 'suspended') throw new DOMException('It has been rendered already.', 'InvalidStateError')
      this.state = 'running'
      const renderedBuffer = await loads.track('startRendering', Promise.resolve(this.#result))
      renderedBuffer[SAMPLES] = () => faults.remark('The result of an OfflineAudioContext was read. It is silence.')
      this.state = 'closed'
      soon(() => events.fireNow(this, Object.assign(new window.Event('complete'), { renderedBuffer })))
      return renderedBuffer
    }
  }

  return { BaseAudioContext, AudioContext, OfflineAudioContext, AudioListener, PeriodicWave }
}
