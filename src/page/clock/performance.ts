import { illegalInvocation } from '../realm/receivers.ts'
import type { Clock } from './clock.ts'

interface Entry {
  name: string
  entryType: 'mark' | 'measure' | 'navigation'
  startTime: number
  duration: number
}

type Moment = string | number | undefined

/** Games that mark every frame never clear their marks. */
const MOST_ENTRIES = 1000

/** The page loads in no game time, so each of these moments is the time origin. */
const LOAD_MOMENTS = [
  ['fetchStart', 'domainLookupStart', 'domainLookupEnd', 'connectStart', 'connectEnd', 'requestStart', 'responseStart'],
  ['responseEnd', 'domInteractive', 'domContentLoadedEventStart', 'domContentLoadedEventEnd', 'domComplete'],
  ['loadEventStart', 'loadEventEnd'],
].flat()
const momentsAt = (time: number) => Object.fromEntries(LOAD_MOMENTS.map((name) => [name, time]))

/** The real heap would differ from run to run. */
const MEMORY = Object.freeze({
  usedJSHeapSize: 10_000_000,
  totalJSHeapSize: 10_000_000,
  jsHeapSizeLimit: 3_760_000_000,
})

/** `performance`, with marks and measures, on game time. */
export function createPerformance(clock: Clock, timeOrigin: number) {
  let entries: Entry[] = []
  const timing = { navigationStart: timeOrigin, domLoading: timeOrigin, ...momentsAt(timeOrigin) }
  const load = { name: 'document', entryType: 'navigation', startTime: 0, duration: 0, type: 'navigate' } as const
  const all = (): Entry[] => [{ ...load, ...momentsAt(0) }, ...entries]
  const add = (entry: Entry) => {
    if (entries.push(entry) > MOST_ENTRIES) entries.shift()
    return entry
  }
  const timeOf = (moment: Moment) => {
    if (typeof moment !== 'string') return moment
    if (Object.hasOwn(timing, moment)) return 0
    const mark = entries.findLast(({ name, entryType }) => entryType === 'mark' && name === moment)
    if (!mark) throw new DOMException(`The mark '${moment}' does not exist.`, 'SyntaxError')
    return mark.startTime
  }
  const clearing = (type: Entry['entryType']) => (name?: string) => {
    entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name))
  }
  const performance = {
    timeOrigin,
    timing,
    navigation: { type: 0, redirectCount: 0, TYPE_NAVIGATE: 0, TYPE_RELOAD: 1, TYPE_BACK_FORWARD: 2 },
    memory: MEMORY,
    now(): number {
      if (this !== performance) throw illegalInvocation('performance.now')
      return clock.read('performance.now()')
    },
    mark(name: string, options?: { startTime?: number }) {
      const startTime = options?.startTime ?? clock.now
      if (startTime < 0) throw new TypeError(`performance.mark: '${name}' cannot have a negative start time.`)
      return add({ name, entryType: 'mark', startTime, duration: 0 })
    },
    measure(name: string, from?: string | { start?: Moment; end?: Moment }, to?: string) {
      const { start, end } = typeof from === 'object' && from !== null ? from : { start: from ?? undefined, end: to }
      const startTime = timeOf(start) ?? 0
      return add({ name, entryType: 'measure', startTime, duration: (timeOf(end) ?? clock.now) - startTime })
    },
    clearMarks: clearing('mark'),
    clearMeasures: clearing('measure'),
    getEntries: all,
    clearResourceTimings() {},
    setResourceTimingBufferSize() {},
    toJSON: () => ({ timeOrigin, timing }),
    getEntriesByName: (name: string) => entries.filter((entry) => entry.name === name),
    getEntriesByType: (type: string) => all().filter((entry) => entry.entryType === type),
  }
  return performance
}
