import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { momentsBefore, waitAfter } from '../../../src/beats/trace/moments.ts'
import { nodeHost } from '../../../src/session/node/host.ts'
import { Session } from '../../../src/session/session.ts'

test('however few pictures can be paid for, they are densest before the failure and reach back into the run', () => {
  const runs = [fc.integer({ min: 20, max: 3600 }), fc.constantFrom(30, 60, 144), fc.integer({ min: 5, max: 60 })]
  const property = fc.property(...runs, (seconds, fps, affordable) => {
    const failure = seconds * fps
    const ends = Array.from({ length: 50 }, (_, beat) => Math.round((failure * beat) / 50))
    const all = momentsBefore(failure, fps, ends, failure)
    const taken = all.slice(0, affordable)
    const within = (from, to) => taken.filter((tick) => tick >= from && tick < to).length
    expect(all.length).toBeLessThanOrEqual(40)
    expect(within(1, failure)).toBe(taken.length)
    expect(within(failure - fps, failure)).toBeGreaterThan(within(1, failure - fps) / (seconds - 1))
    expect(within(1, failure / 2 + 1)).toBeGreaterThan(0)
  })
  fc.assert(property, { seed: 1 })
})

test('a beat that waited long in vain has pictures of when it last did something', () => {
  expect(momentsBefore(7800, 60, [1, 600], 800)).toEqual(expect.arrayContaining([600, 700, 800]))
})

test.for([8, 20, 500])('an hour that is filmed as it goes is covered by a budget of %i pictures', (affordable) => {
  let taken = 0
  for (let tick = 0; tick < 3600 * 60; tick += waitAfter(++taken, affordable, 60));
  expect(taken).toBeLessThanOrEqual(Math.min(affordable, 100))
})

test('the backstop does not count the time spent drawing, and watches again afterwards', async () => {
  vi.stubEnv('PLAYTHROUGH_BACKSTOP', '2')
  const session = new Session({ start: () => {}, ready: () => true }, { seed: '1', fps: 60 }, nodeHost)
  onTestFinished(() => session.close().finally(vi.unstubAllEnvs))
  await session.boot()
  let drawn = false
  const work = session.watch(async () => {
    drawn = await session.unwatched(() => sleep(3500, true))
    await new Promise(() => {})
  })
  await expect(work).rejects.toThrow('never settles')
  expect(drawn).toBe(true)
})
