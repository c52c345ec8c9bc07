import type { Run } from '../../drivers/run.ts'
import { readingsOf } from './features.ts'

/** A reading is restless if it changes in so many seconds, and in this share of those in which it shows. */
const LEAST = { changes: 3, share: 0.75 }
/** A unit in which even a pickup that only bobs is seen to move. */
const FINE = 0.001

/** Watches a walkthrough, and gives a function that lists the readings which change whatever the player does. */
export function watchRestlessness(run: Run): () => string[] {
  const records = new Map<string, { value: string; seconds: number; changes: number }>()
  run.events.on('tick', () => {
    if (run.frame % Math.ceil(run.fps) !== 0) return
    for (const [key, value] of readingsOf(run, FINE)) {
      const { value: old, seconds, changes } = records.get(key) ?? { value, seconds: -1, changes: 0 }
      records.set(key, { value, seconds: seconds + 1, changes: changes + Number(value !== old) })
    }
  })
  return () =>
    [...records].flatMap(([key, { seconds, changes }]) =>
      changes >= Math.max(LEAST.changes, LEAST.share * seconds) ? key : [],
    )
}
