import { createBirpc, type BirpcReturn } from 'birpc'

/** In a `WorkerProcess`: gives the functions that the parent offers, and ends the process when the parent goes. */
export function connectToParent<Functions extends object>(): BirpcReturn<Functions, object> {
  process.on('disconnect', () => process.exit(1))
  return createBirpc<Functions, object>(
    {},
    {
      post: (message) => process.send!(message),
      on: (receive) => process.on('message', (message) => receive(message)),
      timeout: -1,
    },
  )
}

/** An error may hold a game's objects, which cannot be sent to another process. This throws its message alone. */
export function rethrowMessage(error: unknown): never {
  throw new Error(String((error as Error | undefined)?.message ?? error))
}
