import timers from 'node:timers'

// Taken now, because fake timers replace it on the module as well as on the global.
const { setImmediate } = timers

/** Counts the turns of the event loop that the harness has taken. Another thread reads it to notice a hang. */
export const heartbeat = new Int32Array(new SharedArrayBuffer(4))

let draining = 0

/**
 * Waits until every microtask has run, as a browser does after a callback. `await` alone runs only the first. For the
 * steps within a task, such as listeners or scripts in turn.
 */
export function drain(): Promise<void> {
  heartbeat[0]++
  draining++
  return new Promise((resolve) => {
    setImmediate(() => {
      draining--
      resolve()
    })
  })
}

function whenQuiet(resolve: () => void) {
  if (draining > 0) setImmediate(whenQuiet, resolve)
  else resolve()
}

const schedule = (resolve: () => void) => void setImmediate(whenQuiet, resolve)

/** Ends a task: drains, and waits for any steps that the task has set off to be over. */
export function endTask(): Promise<void> {
  heartbeat[0]++
  return new Promise(schedule)
}
