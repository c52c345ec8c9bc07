import type { PageWindow } from '../realm/realm.ts'
import { refusal, type Guard, type Guards } from './guards.ts'

const isPowerOfTwo = (value: number, least: number, most: number) =>
  value >= least && value <= most && Number.isInteger(Math.log2(Math.trunc(value)))

/** A number that must be finite, and is refused with an error of this name unless it `holds`. */
const number =
  (member: string, name = 'RangeError', holds: (value: number) => boolean = () => true) =>
  (value: unknown) => {
    if (!Number.isFinite(Number(value))) throw new TypeError(`${member}: the value ${String(value)} is not finite.`)
    if (holds(Number(value))) return
    const message = `${member}: the value ${String(value)} is out of range.`
    throw name === 'RangeError' ? new RangeError(message) : refusal(name, message)
  }

const ifGiven =
  (check: (value: unknown) => void): Guard =>
  ([value]) => {
    if (value !== undefined) check(value)
  }

const isShare = (value: number) => value >= 0 && value <= 1
const isChannelCount = (count: number) => count >= 1 && count < 33

/** What Web Audio refuses, beyond its signatures: https://webaudio.github.io/web-audio-api/ */
export function refuseInAudio(window: PageWindow, guards: Guards): void {
  const { AudioNode, AudioBuffer } = window
  const captured = new WeakSet<object>()
  const filled = new WeakSet<object>()
  const checkBuffer = (buffer: unknown) => {
    if (buffer && !(buffer instanceof AudioBuffer))
      throw new TypeError("buffer: the value is not of type 'AudioBuffer'.")
  }
  const checkPort = (what: string, port: number, count: number) => {
    if (Math.trunc(port || 0) >= count) throw refusal('IndexSizeError', `The node has no ${what} ${port || 0}.`)
  }

  guards.methods(window.BaseAudioContext.prototype, {
    createDelay: ifGiven(number('createDelay', 'NotSupportedError', (time) => time > 0 && time < 180)),
    createChannelMerger: ifGiven(number('createChannelMerger', 'IndexSizeError', isChannelCount)),
    createChannelSplitter: ifGiven(number('createChannelSplitter', 'IndexSizeError', isChannelCount)),
    createScriptProcessor([size]) {
      if (Number(size) && !isPowerOfTwo(size, 256, 16_384))
        throw refusal('IndexSizeError', `createScriptProcessor: ${size} is not a buffer size.`)
    },
    createPeriodicWave([real, imaginary]) {
      if (real.length !== imaginary.length || real.length < 2)
        throw refusal('IndexSizeError', 'createPeriodicWave: the two arrays must have one length, of 2 or more.')
    },
    createMediaElementSource([element]) {
      if (captured.has(element)) throw refusal('InvalidStateError', 'The media element already has a source node.')
      captured.add(element)
    },
  })
  guards.methods(AudioNode.prototype, {
    connect([to, output, input]) {
      if (!(to instanceof AudioNode)) return
      if (to.context !== this.context) throw refusal('InvalidAccessError', 'connect: the node is of another context.')
      if (output) checkPort('output', output, this.numberOfOutputs)
      checkPort('input', input, to.numberOfInputs)
    },
    disconnect([output]) {
      if (typeof output === 'number' && output > 0) checkPort('output', output, this.numberOfOutputs)
    },
  })
  guards.methods(window.AudioParam.prototype, {
    setValueCurveAtTime([values, , duration]) {
      const curve = Array.from<number>(values)
      curve.forEach(number('setValueCurveAtTime'))
      if (curve.length < 2) throw refusal('InvalidStateError', 'setValueCurveAtTime: a curve needs two values.')
      if (duration <= 0) throw new RangeError('setValueCurveAtTime: the duration must be positive.')
    },
  })
  guards.setters(AudioNode.prototype, { channelCount: number('channelCount', 'NotSupportedError', isChannelCount) })
  guards.setters(window.AudioBufferSourceNode.prototype, {
    buffer(buffer) {
      checkBuffer(buffer)
      if (buffer && filled.has(this)) throw refusal('InvalidStateError', "A source's buffer can be set only once.")
      if (buffer) filled.add(this)
    },
    loopStart: number('loopStart'),
    loopEnd: number('loopEnd'),
  })
  guards.setters(window.OscillatorNode.prototype, {
    type(type) {
      if (type === 'custom') throw refusal('InvalidStateError', "The type 'custom' is set only by setPeriodicWave.")
    },
  })
  guards.setters(window.ConvolverNode.prototype, {
    buffer(buffer) {
      checkBuffer(buffer)
      if (buffer && buffer.sampleRate !== this.context.sampleRate)
        throw refusal('NotSupportedError', "A convolver's buffer must have its context's sample rate.")
    },
  })
  guards.setters(window.WaveShaperNode.prototype, {
    curve(curve) {
      if (curve && !ArrayBuffer.isView(curve)) throw new TypeError("curve: the value is not of type 'Float32Array'.")
      if (curve && Reflect.get(curve, 'length') < 2) throw refusal('InvalidAccessError', 'A curve needs two values.')
    },
  })
  guards.setters(window.AnalyserNode.prototype, {
    fftSize: number('fftSize', 'IndexSizeError', (size) => isPowerOfTwo(size, 32, 32_768)),
    smoothingTimeConstant: number('smoothingTimeConstant', 'IndexSizeError', isShare),
  })
  guards.setters(window.PannerNode.prototype, {
    refDistance: number('refDistance', 'RangeError', (distance) => distance >= 0),
    maxDistance: number('maxDistance', 'RangeError', (distance) => distance > 0),
    rolloffFactor: number('rolloffFactor', 'RangeError', (factor) => factor >= 0),
    coneOuterGain: number('coneOuterGain', 'InvalidStateError', isShare),
  })
  guards.setters(window.HTMLMediaElement.prototype, {
    playbackRate: number('playbackRate', 'NotSupportedError', (rate) => rate === 0 || (rate >= 1 / 16 && rate <= 16)),
  })
}
