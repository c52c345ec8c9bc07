import timers from 'node:timers'

// Taken now, because fake timers replace it on the module as well as on the global.
const { setImmediate } = timers

/** Counts the turns of the event loop that the harness has taken. Another thread reads it to notice a hang. */
export const heartbeat = new Int32Array(new SharedArrayBuffer(4))

const schedule = (resolve: () => void) => void setImmediate(resolve)

/** Waits until every microtask has run, as a browser does after a callback. `await` alone runs only the first. */
export function drain(): Promise<void> {
  heartbeat[0]++
  return new Promise(schedule)
}
