const listeners = []
const queue = []

/** Tells the room that something happened. `details` may hold `objectId`, `itemId` and `data`. */
export function emit(type, details) {
  // An event that a listener raises waits its turn, so that every listener hears the cause before the effect.
  if (queue.push({ type, ...details }) > 1) return
  try {
    for (const event of queue) for (const listener of listeners) listener(event)
  } finally {
    queue.length = 0
  }
}

export function onEvery(listener) {
  listeners.push(listener)
}

export function on(type, listener) {
  onEvery((event) => event.type === type && listener(event))
}
