import { drain } from '../clock/drain.ts'

/**
 * Work that calls the game, and yields after each call. A browser drains microtasks there, unless the game's own code
 * began the work: so one body serves both a player's click and `element.click()`.
 */
export type Steps<Result = void> = Generator<void, Result, void>

export async function run<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
    await drain()
  }
}

export function runNow<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}
