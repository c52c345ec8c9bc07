import { createRequire } from 'node:module'
import type * as Automation from 'automation-events'
import type { Timeline } from './timeline.ts'

const require = createRequire(import.meta.url)
let loaded: typeof Automation | undefined
const automation = () => (loaded ??= require('automation-events') as typeof Automation)

const LARGEST = 3.4028234663852886e38
const MOST_WAITING = 32

export const VALUE_AT = Symbol('value at')
/** Called around each change, by a source whose speed the parameter sets. */
export const AROUND_CHANGE = Symbol('around change')

/** A value that is not finite throws in a browser too, and that is how a NaN position often shows first. */
function check(method: string, value: number, ...times: number[]) {
  if (![value, ...times].every((number) => Number.isFinite(Math.fround(number)))) {
    throw new TypeError(`Failed to execute '${method}' on 'AudioParam': The provided value is non-finite.`)
  }
  if (times.some((time) => time < 0)) throw new RangeError(`AudioParam.${method}: a time must not be negative.`)
}

export class AudioParam {
  readonly defaultValue: number
  readonly minValue = -LARGEST
  readonly maxValue = LARGEST
  automationRate = 'a-rate';
  [AROUND_CHANGE]: ((change: () => void) => void) | undefined
  readonly #timeline: Timeline
  #value: number
  #events: Automation.AutomationEventList | undefined

  constructor(timeline: Timeline, defaultValue: number, value = defaultValue) {
    this.#timeline = timeline
    this.defaultValue = Math.fround(defaultValue)
    check('value', value)
    this.#value = value
  }

  get value(): number {
    return Math.fround(this[VALUE_AT](this.#timeline.now))
  }
  set value(value: number) {
    check('value', value)
    this.#value = Number(value)
    if (this.#events || this[AROUND_CHANGE]) this.setValueAtTime(value, this.#timeline.now)
  }

  [VALUE_AT](time: number): number {
    return this.#events?.getValue(time) ?? this.#value
  }

  setValueAtTime(value: number, time: number): this {
    check('setValueAtTime', value, time)
    return this.#add(automation().createSetValueAutomationEvent(Number(value), this.#from(time)))
  }
  linearRampToValueAtTime(value: number, time: number): this {
    check('linearRampToValueAtTime', value, time)
    if (time <= this.#timeline.now) return this.setValueAtTime(value, time)
    return this.#add(automation().createLinearRampToValueAutomationEvent(Number(value), time))
  }
  exponentialRampToValueAtTime(value: number, time: number): this {
    check('exponentialRampToValueAtTime', value, time)
    if (Math.fround(value) === 0) throw new RangeError('exponentialRampToValueAtTime: the target must not be 0.')
    if (time <= this.#timeline.now) return this.setValueAtTime(value, time)
    return this.#add(automation().createExponentialRampToValueAutomationEvent(Number(value), time))
  }
  setTargetAtTime(target: number, time: number, constant: number): this {
    check('setTargetAtTime', target, time, constant)
    if (constant === 0) return this.setValueAtTime(target, time)
    return this.#add(automation().createSetTargetAutomationEvent(Number(target), this.#from(time), constant))
  }
  setValueCurveAtTime(values: Iterable<number>, time: number, duration: number): this {
    check('setValueCurveAtTime', 0, time, duration)
    const curve = Float32Array.from(values)
    return this.#add(automation().createSetValueCurveAutomationEvent(curve, this.#from(time), duration))
  }
  cancelScheduledValues(time: number): this {
    check('cancelScheduledValues', 0, time)
    const held = this[VALUE_AT](this.#timeline.now)
    this.#add(automation().createCancelScheduledValuesAutomationEvent(time))
    // What has already been reached stays.
    return time <= this.#timeline.now ? this.setValueAtTime(held, time) : this
  }
  cancelAndHoldAtTime(time: number): this {
    check('cancelAndHoldAtTime', 0, time)
    return this.#add(automation().createCancelAndHoldAutomationEvent(this.#from(time)))
  }

  #from(time: number) {
    return Math.max(time, this.#timeline.now)
  }

  #add(event: Parameters<Automation.AutomationEventList['add']>[0]): this {
    const change = () => {
      const { now, isRunning } = this.#timeline
      // three adds ramps on every frame, and in a context that is not running they would never pass.
      if (!isRunning && this.#events && Array.from(this.#events).length > MOST_WAITING) {
        this.#value = this[VALUE_AT](now)
        this.#events = undefined
      }
      this.#events ??= new (automation().AutomationEventList)(this.#value)
      this.#events.flush(now)
      this.#events.add(event)
    }
    if (this[AROUND_CHANGE]) this[AROUND_CHANGE](change)
    else change()
    return this
  }
}
