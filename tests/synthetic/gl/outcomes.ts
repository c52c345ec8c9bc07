import { expect, onTestFinished } from 'vitest'
import { nodeHost } from '../../../src/session/node/host.ts'
import { Session } from '../../../src/session/session.ts'

/** The first broken shader would end a run, so this takes the page's faults before a health check sees them. */
export async function outcomesIn(three: string) {
  const definition = { page: `tests/synthetic/gl/programs/index.html?three=${three}`, ready: () => true }
  const session = new Session(definition, { seed: '1', fps: 60 }, nodeHost)
  onTestFinished(() => session.close())
  await session.boot()
  const { page } = session.run
  await session.play.game.tickUntil(() => page.window.expected)

  const outcomes = {}
  for (const name of Object.keys(page.window.expected)) {
    const thrown = page.window.play(name)
    const isRefused = page.takeFaults().some(({ kind }) => kind === 'shader')
    outcomes[name] = thrown ?? (isRefused ? 'shader' : 'ok')
  }
  expect(Object.keys(outcomes).length).toBeGreaterThan(100)
  return { outcomes, expected: { ...page.window.expected } }
}

export async function expectOutcomesOfChromium(three: string) {
  const { outcomes, expected } = await outcomesIn(three)
  expect(outcomes).toEqual(expected)
}
