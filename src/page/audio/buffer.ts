import { types } from 'node:util'
import type { Faults } from '../faults.ts'
import { LoadError } from '../loads/failures.ts'
import type { Network } from '../loads/index.ts'
import { notModelled } from '../not-modelled.ts'
import type { Tab } from '../tab.ts'
import { fileOf } from './file-of.ts'
import { probe } from './probe.ts'
import { samplesOfWav, type Samples } from './wav.ts'

const { structuredClone } = globalThis

export const FILE = Symbol('file')
/** Fills a channel when it is first read. A buffer without one begins silent. */
export const SAMPLES = Symbol('samples')

export class AudioBuffer {
  readonly length: number
  readonly sampleRate: number
  readonly numberOfChannels: number;
  [FILE]: string | undefined;
  [SAMPLES]: Samples | undefined
  readonly #channels: Float32Array[] = []

  constructor({ length, sampleRate, numberOfChannels = 1 }: AudioBufferOptions) {
    if (!(length >= 1 && numberOfChannels >= 1 && sampleRate >= 3000)) {
      const asked = `${numberOfChannels} channels of ${length} frames at ${sampleRate} Hz`
      throw new DOMException(`An AudioBuffer cannot have ${asked}.`, 'NotSupportedError')
    }
    this.length = Math.trunc(length)
    this.sampleRate = sampleRate
    this.numberOfChannels = numberOfChannels
  }

  get duration(): number {
    return this.length / this.sampleRate
  }

  getChannelData(channel: number): Float32Array {
    if (!(channel >= 0 && channel < this.numberOfChannels)) {
      throw new DOMException(`getChannelData: there is no channel ${channel}.`, 'IndexSizeError')
    }
    if (this.#channels[channel]) return this.#channels[channel]
    const data = new Float32Array(this.length)
    this[SAMPLES]?.(channel, data)
    return (this.#channels[channel] = data)
  }

  copyFromChannel(destination: Float32Array, channel: number, offset = 0): void {
    destination.set(this.getChannelData(channel).subarray(offset, offset + destination.length))
  }

  copyToChannel(source: Float32Array, channel: number, offset = 0): void {
    if (offset < this.length) this.getChannelData(channel).set(source.subarray(0, this.length - offset), offset)
  }
}

const refuseSamples = (faults: Faults, file: string | undefined) => () => {
  const message = `getChannelData: the samples of ${file ?? 'a compressed sound'} are not modelled. Only a WAV's are.`
  throw notModelled(faults, new Error(message))
}

/** The work of `decodeAudioData`, which takes the game's buffer away as a browser does. */
export function decode(
  { loads, faults }: Tab,
  network: Network,
  data: ArrayBuffer,
  sampleRate: number,
): Promise<AudioBuffer> {
  let failure: LoadError | undefined
  async function work() {
    if (!types.isArrayBuffer(data)) throw new TypeError("decodeAudioData: parameter 1 is not of type 'ArrayBuffer'.")
    const url = data.byteLength > 0 ? network.sourceOf(data) : undefined
    const bytes = Buffer.from(structuredClone(data, { transfer: [data] }))
    const recording = await probe(bytes)
    if (!recording?.channels) {
      if (url) failure = new LoadError(url.href, { reason: 'it is not a sound that a browser can decode' })
      throw new DOMException('Unable to decode audio data', 'EncodingError')
    }
    const length = Math.max(1, Math.floor(recording.duration * sampleRate + 1e-6))
    const buffer = new AudioBuffer({ length, sampleRate, numberOfChannels: recording.channels })
    buffer[FILE] = fileOf(url)
    buffer[SAMPLES] = samplesOfWav(bytes) ?? refuseSamples(faults, fileOf(url))
    return buffer
  }
  const decoded = loads.track('decodeAudioData', work())
  return decoded.catch((error: unknown) => {
    network.failures.report(failure, 'sound')
    throw error
  })
}
