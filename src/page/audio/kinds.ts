/** A kind of node: the context's method that makes one, and its parameters and properties with their defaults. */
export interface Kind {
  create?: string
  /** The options that the method's arguments stand for. */
  args?: string[]
  params?: Record<string, number>
  properties?: Record<string, unknown>
  /** The values that its `type` takes. */
  types?: string[]
}

const PLACE = { positionX: 0, positionY: 0, positionZ: 0 }

export const LISTENER_PARAMS = { ...PLACE, forwardX: 0, forwardY: 0, forwardZ: -1, upX: 0, upY: 1, upZ: 0 }

export const SOURCES: Record<string, Kind> = {
  AudioBufferSourceNode: {
    create: 'createBufferSource',
    params: { playbackRate: 1, detune: 0 },
    properties: { buffer: null, loop: false, loopStart: 0, loopEnd: 0, numberOfInputs: 0 },
  },
  ConstantSourceNode: { create: 'createConstantSource', params: { offset: 1 }, properties: { numberOfInputs: 0 } },
  OscillatorNode: {
    create: 'createOscillator',
    params: { frequency: 440, detune: 0 },
    properties: { type: 'sine', numberOfInputs: 0 },
    types: ['sine', 'square', 'sawtooth', 'triangle'],
  },
}

export const PROCESSORS: Record<string, Kind> = {
  AnalyserNode: {
    create: 'createAnalyser',
    properties: { fftSize: 2048, minDecibels: -100, maxDecibels: -30, smoothingTimeConstant: 0.8 },
  },
  AudioDestinationNode: { properties: { maxChannelCount: 2, numberOfOutputs: 0 } },
  BiquadFilterNode: {
    create: 'createBiquadFilter',
    params: { frequency: 350, detune: 0, Q: 1, gain: 0 },
    properties: { type: 'lowpass' },
    types: ['lowpass', 'highpass', 'bandpass', 'lowshelf', 'highshelf', 'peaking', 'notch', 'allpass'],
  },
  ChannelMergerNode: { create: 'createChannelMerger', args: ['numberOfInputs'], properties: { numberOfInputs: 6 } },
  ChannelSplitterNode: {
    create: 'createChannelSplitter',
    args: ['numberOfOutputs'],
    properties: { numberOfOutputs: 6 },
  },
  ConvolverNode: { create: 'createConvolver', properties: { buffer: null, normalize: true } },
  DelayNode: { create: 'createDelay', params: { delayTime: 0 } },
  DynamicsCompressorNode: {
    create: 'createDynamicsCompressor',
    params: { threshold: -24, knee: 30, ratio: 12, attack: 0.003, release: 0.25 },
    properties: { reduction: 0 },
  },
  GainNode: { create: 'createGain', params: { gain: 1 } },
  IIRFilterNode: { create: 'createIIRFilter' },
  MediaElementAudioSourceNode: {
    create: 'createMediaElementSource',
    args: ['mediaElement'],
    properties: { mediaElement: null, numberOfInputs: 0 },
  },
  PannerNode: {
    create: 'createPanner',
    params: { ...PLACE, orientationX: 1, orientationY: 0, orientationZ: 0 },
    properties: {
      panningModel: 'equalpower',
      distanceModel: 'inverse',
      refDistance: 1,
      maxDistance: 10_000,
      rolloffFactor: 1,
      coneInnerAngle: 360,
      coneOuterAngle: 360,
      coneOuterGain: 0,
    },
  },
  ScriptProcessorNode: { create: 'createScriptProcessor', args: ['bufferSize'], properties: { bufferSize: 2048 } },
  StereoPannerNode: { create: 'createStereoPanner', params: { pan: 0 } },
  WaveShaperNode: { create: 'createWaveShaper', properties: { curve: null, oversample: 'none' } },
}

export const EVERY_NODE = {
  numberOfInputs: 1,
  numberOfOutputs: 1,
  channelCount: 2,
  channelCountMode: 'max',
  channelInterpretation: 'speakers',
}
