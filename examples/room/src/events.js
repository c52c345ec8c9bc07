const listeners = []

/** Tells the room that something happened. `details` may hold `objectId`, `itemId` and `data`. */
export function emit(type, details) {
  for (const listener of listeners) listener({ type, ...details })
}

export function onEvery(listener) {
  listeners.push(listener)
}

export function on(type, listener) {
  onEvery((event) => event.type === type && listener(event))
}
