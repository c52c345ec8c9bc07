import type { Tab } from '../tab.ts'
import { FILE } from './buffer.ts'
import { EVERY_NODE, PROCESSORS, SOURCES, type Kind } from './kinds.ts'
import { AudioParam } from './param.ts'
import { Playback, type Playable } from './playback.ts'
import type { Timeline } from './timeline.ts'

export const TIMELINE = Symbol('timeline')
/** Tells a context that a source was started, which lets it begin if it was only waiting for a gesture. */
export const WAKE = Symbol('wake')

export interface Context {
  readonly destination: object
  readonly [TIMELINE]: Timeline
  [WAKE](): void
}

type Options = Record<string, any>
export type NodeClass = new (context: Context, options?: Options) => object

const VALUES = Symbol('values')
const { queueMicrotask } = globalThis
const invalid = (message: string) => new DOMException(message, 'InvalidStateError')

function timeOf(method: string, time = 0): number {
  if (!Number.isFinite(Number(time))) throw new TypeError(`${method}: the provided time is non-finite.`)
  if (time < 0) throw new RangeError(`${method}: the time ${time} is negative.`)
  return Number(time)
}

/** The old way to set several parameters at once, such as `setPosition(x, y, z)`. */
export const settingVectors = (...names: string[]) =>
  function (this: Options, ...values: number[]) {
    names
      .flatMap((name) => ['X', 'Y', 'Z'].map((axis) => this[name + axis]))
      .forEach((one, i) => (one.value = values[i]))
  }

/** The node classes of one page. They keep their settings and connections, and compute no sound. */
export function defineNodes({ window, events, options: page }: Tab): Record<string, NodeClass> {
  const outputs = new WeakMap<object, Set<object>>()
  const playbacks = new WeakMap<object, Playback>()

  function reaches(node: object, goal: object, seen = new Set<object>()): boolean {
    if (node === goal || seen.has(node)) return node === goal
    seen.add(node)
    return [...(outputs.get(node) ?? [])].some((next) => reaches(next, goal, seen))
  }

  /** Libraries such as Tone wrap the accessors that they find on a node's prototype. */
  function defineAccessors({ prototype }: NodeClass, names: string[], kind: Kind = {}) {
    for (const name of names) {
      const isParam = kind.params?.[name] !== undefined
      Object.defineProperty(prototype, name, {
        configurable: true,
        get(this: AudioNode) {
          return this[VALUES][name]
        },
        set(this: AudioNode, value: unknown) {
          if (kind.types && name === 'type' && !kind.types.includes(String(value))) return
          // A change of loop or buffer moves the end of a source that is playing.
          const change = () => (this[VALUES][name] = value)
          if (playbacks.has(this)) playbacks.get(this)!.alter(change)
          else change()
        },
      })
      // `node.gain = 0.5` is a common slip, which throws in a module and does nothing in a classic script.
      if (isParam) Object.defineProperty(prototype, name, { set: undefined })
    }
  }

  class AudioNode extends window.EventTarget {
    readonly context: Context
    readonly [VALUES]: Options = {}

    constructor(context: Context, options: Options = {}, kind: Kind = {}) {
      super()
      if (!context?.[TIMELINE]) throw new TypeError("An audio node's first argument must be an audio context.")
      this.context = context
      outputs.set(this, new Set())
      for (const [name, value] of Object.entries({ ...EVERY_NODE, ...kind.properties })) {
        this[VALUES][name] = options[name] ?? value
      }
      if (kind.types && !kind.types.includes(this[VALUES].type) && options.type !== 'custom')
        throw new TypeError(`'${options.type}' is not a type of this audio node.`)
      for (const [name, value] of Object.entries(kind.params ?? {})) {
        this[VALUES][name] = new AudioParam(context[TIMELINE], value, options[name])
      }
    }
    connect(to: unknown) {
      if (!(to instanceof AudioNode || to instanceof AudioParam)) {
        throw new TypeError("Failed to execute 'connect' on 'AudioNode': the destination is no node or parameter.")
      }
      outputs.get(this)!.add(to)
      return to instanceof AudioNode ? to : undefined
    }
    disconnect(from?: unknown) {
      if (typeof from !== 'object' || from === null) outputs.get(this)!.clear()
      else if (!outputs.get(this)!.delete(from)) {
        throw new DOMException('disconnect: the given destination is not connected.', 'InvalidAccessError')
      }
    }
  }

  class AudioScheduledSourceNode extends AudioNode {
    onended = null

    start(when?: number, offset?: number, duration?: number) {
      if (playbacks.has(this)) throw invalid('start: a source cannot be started more than once.')
      const { context } = this
      const timeline = context[TIMELINE]
      const begins = Math.max(timeOf('start', when), timeline.now)
      const span = [begins, timeOf('start', offset), duration === undefined ? Infinity : timeOf('start', duration)]
      const source = this as Playable
      const playback = new Playback(timeline, source, span, () => events.fireNow(this, new window.Event('ended')))
      playbacks.set(this, playback)
      context[WAKE]()

      const report = () => {
        // Libraries play one empty frame to unlock sound, and an oscillator may only drive a parameter.
        const isSilent =
          source.buffer === null || source.buffer?.length === 1 || this instanceof classes.ConstantSourceNode
        if (isSilent || !playback.isOnAt(begins) || !reaches(this, context.destination)) return
        page.onSound({ file: source.buffer?.[FILE] })
      }
      // three connects a source after it has started it.
      if (timeline.isRunning && begins === timeline.now) queueMicrotask(report)
      else timeline.at(begins, report)
    }
    stop(when?: number) {
      if (!playbacks.has(this)) throw invalid('stop: a source cannot be stopped before it is started.')
      playbacks.get(this)!.stop(timeOf('stop', when))
    }
  }

  defineAccessors(AudioNode, Object.keys(EVERY_NODE))
  const classes: Record<string, NodeClass> = { AudioNode, AudioScheduledSourceNode }
  for (const [name, kind] of Object.entries({ ...SOURCES, ...PROCESSORS })) {
    classes[name] = class extends (name in SOURCES ? AudioScheduledSourceNode : AudioNode) {
      constructor(context: Context, options?: Options) {
        super(context, options, kind)
      }
    }
    Object.defineProperty(classes[name], 'name', { value: name })
    defineAccessors(classes[name], Object.keys({ ...kind.params, ...kind.properties }), kind)
  }

  Object.assign(classes.PannerNode.prototype, {
    setPosition: settingVectors('position'),
    setOrientation: settingVectors('orientation'),
  })
  Object.assign(classes.OscillatorNode.prototype, {
    setPeriodicWave(this: Options) {
      ;(this as AudioNode)[VALUES].type = 'custom'
    },
  })
  return classes
}
