import fc from 'fast-check'
import { expect, test } from 'vitest'
import { enter } from './arena.ts'
import { isAt, shortest } from './oracle.ts'
import { randomCase } from './random.ts'

// WALK_RUNS=1000 plays more levels, and WALK_SEED others.
const numRuns = Number(process.env.WALK_RUNS ?? 30)
const seed = Number(process.env.WALK_SEED ?? 1)

/** Plays one random level, and says which kind it was. */
async function play(level, fps) {
  const { blocks, settings } = randomCase(level)
  const { start, speed, scale } = settings
  const sure = shortest(blocks, { ...settings, radius: settings.radius + 0.03, jump: 0.8 * settings.jump }, start, 0.9)
  const slim = { ...settings, radius: settings.radius - 0.1, jump: settings.jump && settings.jump + settings.step }
  const isPossible = sure < Infinity || shortest(blocks, slim, start, 1.2) < Infinity

  const { game, player, world } = await enter(blocks, { ...settings, definition: { fps } })
  const began = game.time
  const failure = await player.walkTo('goal', { reach: scale }).catch((error) => error.message)
  const took = game.time - began
  await game.close()

  const goal = blocks.find(({ name }) => name === 'goal')
  if (!failure) expect(isAt(goal, settings, 1.001, ...world.feet.toArray()), 'ended within reach').toBe(true)
  if (sure < Infinity) {
    expect(failure).toBeUndefined()
    // No route can spare a car the time that it takes to get up to speed, to turn round and to stop.
    const unavoidable = settings.scheme === 'car' ? (Math.PI * settings.circle) / speed + 2 * settings.lag : 0
    expect(took).toBeLessThanOrEqual(1.5 * (sure / speed + unavoidable) + 2)
    return 'reachable'
  }
  // A gap within the grid's error of the body's width may go either way.
  if (isPossible) return 'borderline'
  expect(failure).toMatch(/walk to "goal": .*unreachable/)
  return 'unreachable'
}

// A guessed step that is too high, beside stairs; a car that scrapes along a wall before its front is known.
test.each([669, 207])('level %d, which once failed, is played', async (level) => {
  expect(await play(level, 30)).toBe('reachable')
})

test('reaches every reachable goal in good time, and names every other', { timeout: 4000 * numRuns }, async () => {
  const kinds = { reachable: 0, borderline: 0, unreachable: 0 }
  const property = fc.asyncProperty(fc.noBias(fc.nat()), fc.constantFrom(30, 60, 144), async (level, fps) => {
    kinds[await play(level, fps)]++
  })
  await fc.assert(property, { seed, numRuns, endOnFailure: true })
  expect(kinds.reachable).toBeGreaterThan(numRuns / 2)
  expect(kinds.unreachable).toBeGreaterThan(0)
})
