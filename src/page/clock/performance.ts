import type { Clock } from './clock.ts'

interface Entry {
  name: string
  entryType: 'mark' | 'measure'
  startTime: number
  duration: number
}

type Moment = string | number | undefined

/** Games that mark every frame never clear their marks. */
const MOST_ENTRIES = 1000

/** `performance`, with marks and measures, on game time. */
export function createPerformance(clock: Clock, timeOrigin: number) {
  let entries: Entry[] = []
  const add = (entry: Entry) => {
    if (entries.push(entry) > MOST_ENTRIES) entries.shift()
    return entry
  }
  const timeOf = (moment: Moment) => {
    if (typeof moment !== 'string') return moment
    const mark = entries.findLast(({ name, entryType }) => entryType === 'mark' && name === moment)
    if (!mark) throw new DOMException(`The mark '${moment}' does not exist.`, 'SyntaxError')
    return mark.startTime
  }
  const clearing = (type: Entry['entryType']) => (name?: string) => {
    entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name))
  }
  return {
    timeOrigin,
    now: () => clock.read('performance.now()'),
    mark: (name: string, options?: { startTime?: number }) =>
      add({ name, entryType: 'mark', startTime: options?.startTime ?? clock.now, duration: 0 }),
    measure(name: string, from?: string | { start?: Moment; end?: Moment }, to?: string) {
      const { start, end } = typeof from === 'object' ? from : { start: from, end: to }
      const startTime = timeOf(start) ?? 0
      return add({ name, entryType: 'measure', startTime, duration: (timeOf(end) ?? clock.now) - startTime })
    },
    clearMarks: clearing('mark'),
    clearMeasures: clearing('measure'),
    getEntries: () => [...entries],
    getEntriesByName: (name: string) => entries.filter((entry) => entry.name === name),
    getEntriesByType: (type: string) => entries.filter((entry) => entry.entryType === type),
  }
}
