import { expect } from 'vitest'
import { Attempt } from '../../../src/beats/attempt.ts'
import { collectBeats } from '../../../src/beats/script.ts'
import { nodeHost } from '../../../src/session/node/host.ts'

const host = { ...nodeHost, countAssertions: () => expect.getState().assertionCalls }

/** Plays a script in this process. Gives the results of its beats, up to the first that fails, and that failure. */
export async function playScript(game, script) {
  const beats = collectBeats('test', script)
  const attempt = new Attempt(game, { seed: '1', fps: game.fps ?? 60 }, beats, host)
  try {
    await attempt.boot()
    for (let index = 0; index < beats.length && !attempt.failed; index++) await attempt.play(index)
    const { failure } = attempt.results.at(-1)
    return { results: attempt.results.slice(1), failure, endedAt: attempt.session.run.time }
  } finally {
    await attempt.session.close()
  }
}

/** The failure of a playthrough of one beat, if it has one. */
export async function failureOf(game, body, guards = {}) {
  return (await playScript(game, ({ beat }) => beat('it', guards, body))).failure
}
