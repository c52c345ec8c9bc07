// What Vitest's runner does round a beat, for where there is no runner.

import type { Beat } from '../beats/script.ts'
import { toFailure } from '../drivers/failure.ts'
import type { Collected, Hooks } from './protocol.ts'

export function withSoftErrors(beat: Beat<unknown>, { softErrors }: Collected): Beat<unknown> {
  return {
    ...beat,
    async body(play) {
      const returned = await beat.body(play)
      if (softErrors.length > 0) throw toFailure(softErrors[0])
      return returned
    },
  }
}

/** In Vitest's order. Gives the clean-up functions that the hooks returned, for the matching `after` call. */
export async function runHooks(levels: Hooks[], kind: keyof Hooks, cleanUps: Function[] = []): Promise<Function[]> {
  const hooks = levels.flatMap((level) => level[kind])
  const returned: unknown[] = []
  for (const hook of kind.startsWith('after') ? [...hooks.reverse(), ...cleanUps] : hooks)
    returned.unshift(await hook())
  return returned.filter((value) => typeof value === 'function')
}
