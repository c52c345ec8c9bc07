import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'
import { TIMELINE, type Context, type NodeClass } from './nodes.ts'
import { AudioParam } from './param.ts'

// What would hear or make a signal. None is computed, and a failure's message says so if the game has asked.

export function equipAnalyser({ faults }: Tab, { prototype }: NodeClass): void {
  const silence = (value: number) => (array: Float32Array | Uint8Array) => {
    faults.remark('An AnalyserNode was read. It hears silence, since no sound is computed.')
    array.fill(value)
  }
  Object.assign(prototype, {
    getByteFrequencyData: silence(0),
    getByteTimeDomainData: silence(128),
    getFloatFrequencyData: silence(-Infinity),
    getFloatTimeDomainData: silence(0),
  })
  Object.defineProperty(prototype, 'frequencyBinCount', {
    get() {
      return this.fftSize / 2
    },
  })
}

export function createWorklet({ loads, faults }: Tab, network: Network) {
  return {
    async addModule(url: string | URL) {
      try {
        await loads.track('audioWorklet.addModule', network.file(url))
      } catch (error) {
        network.failures.report(error, 'script', { isAwaited: true })
        throw new DOMException("Unable to load a worklet's module.", 'AbortError')
      }
      faults.remark('An AudioWorklet module was loaded but is not run, so its processors send no messages.')
    },
  }
}

export function defineWorkletNode({ window }: Tab, AudioNode: NodeClass) {
  return class AudioWorkletNode extends AudioNode {
    readonly port = new window.MessageChannel().port1
    readonly parameters: Map<string, AudioParam>

    constructor(context: Context, _name: string, options: AudioWorkletNodeOptions = {}) {
      super(context, options)
      // The processor declares the parameters, so each is made here when it is first asked for.
      const parameters = new Map<string, AudioParam>()
      const known = parameters.get.bind(parameters)
      parameters.get = (name) => {
        if (!known(name)) parameters.set(name, new AudioParam(context[TIMELINE], 0, options.parameterData?.[name]))
        return known(name)
      }
      this.parameters = parameters
    }
  }
}
