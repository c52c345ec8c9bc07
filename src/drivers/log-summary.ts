import type { LogEntry } from './log.ts'

/** The latest of some entries that all say the same. */
export interface FoldedEntry {
  entry: LogEntry
  count: number
}

const MOST = { lines: 6, actions: 3 }

/** The end of a log, for a failure. What is said again and again, such as a footstep, takes one line and crowds out no action. */
export function summaryOf(entries: readonly LogEntry[]): FoldedEntry[] {
  const folded = new Map<string, FoldedEntry>()
  let actions = 0
  for (let index = entries.length - 1; index >= 0; index--) {
    const entry = entries[index]
    const key = `${entry.channel} ${entry.type} ${entry.text}`
    const known = folded.get(key)
    const isAction = entry.channel === 'action' && entry.type !== 'remark' && entry.type !== 'route'
    if (known) known.count++
    else if (folded.size < MOST.lines || (isAction && actions < MOST.actions)) {
      folded.set(key, { entry, count: 1 })
      if (isAction) actions++
    } else if (actions >= MOST.actions) break
  }
  return [...folded.values()].reverse()
}
