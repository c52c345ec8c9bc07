import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { momentsBeforeFailure } from '../../../src/beats/trace/moments.ts'
import { Recorder } from '../../../src/beats/trace/recorder.ts'
import { SnapshotStore } from '../../../src/beats/trace/snapshot-store.ts'
import { Snapshotter } from '../../../src/beats/trace/snapshot.ts'
import { nodeHost } from '../../../src/session/node/host.ts'
import { Session } from '../../../src/session/session.ts'
import { VARIANT } from './record.ts'

const HOUR = 3600 * 60
const BLANK = { start: () => {}, ready: () => true }

test('however few pictures can be paid for, they are densest before the failure and reach back into the run', () => {
  const runs = [fc.integer({ min: 20, max: 3600 }), fc.constantFrom(30, 60, 144), fc.integer({ min: 5, max: 60 })]
  const property = fc.property(...runs, (seconds, fps, affordable) => {
    const lastTick = seconds * fps
    const all = momentsBeforeFailure({ lastTick, fps, began: lastTick - 10 * fps, lastInput: lastTick })
    const taken = all.slice(0, affordable)
    const within = (from, to) => taken.filter((tick) => tick >= from && tick < to).length
    expect(all.length).toBeLessThanOrEqual(40)
    expect(within(1, lastTick)).toBe(taken.length)
    expect(within(lastTick - fps, lastTick)).toBeGreaterThan(within(1, lastTick - fps) / (seconds - 1))
    expect(within(1, lastTick / 2 + 1)).toBeGreaterThan(0)
  })
  fc.assert(property, { seed: 1 })
})

test('a beat that waited long in vain has most of its pictures from when it did something', () => {
  const moments = momentsBeforeFailure({ lastTick: 7800, fps: 60, began: 600, lastInput: 800 })
  expect(moments).toEqual(expect.arrayContaining([700, 800]))
  expect(moments.filter((tick) => tick >= 600 && tick <= 860).length).toBeGreaterThan(moments.length / 2)
})

function storeAnHour(bytes, lastInput) {
  const store = new SnapshotStore(1000)
  for (let tick = 120; tick <= HOUR; tick += 120) {
    const endOf = tick % (HOUR / 10) === 0 ? tick / (HOUR / 10) : undefined
    store.add({ tick, endOf, scene: { bytes } }, Math.min(tick, lastInput))
  }
  return store.snapshots
}

test("an hour's snapshots are few, cover it all, and are dense at its end and at the last input", () => {
  const snapshots = storeAnHour(1, 200_040)
  const ticks = snapshots.map(({ tick }) => tick)
  expect(ticks.length).toBeLessThanOrEqual(60)
  expect(snapshots.filter(({ endOf }) => endOf)).toHaveLength(10)
  expect(ticks).toEqual(expect.arrayContaining([120, 199_920, 200_040, HOUR - 120, HOUR]))
})

test('large snapshots are held to a number of bytes, and the latest are kept', () => {
  const snapshots = storeAnHour(150, HOUR)
  expect(snapshots.filter(({ scene }) => scene).length).toBeLessThanOrEqual(6)
  expect(snapshots.filter(({ endOf }) => endOf)).toHaveLength(10)
  expect(snapshots.at(-1).scene).toBeDefined()
})

async function recorded() {
  const session = new Session(BLANK, VARIANT, nodeHost)
  onTestFinished(() => session.close())
  let recorder
  await session.boot((run) => (recorder = new Recorder(run, { isThorough: false })))
  return { recorder, game: session.play.game }
}

test('a run that bypasses on every tick still takes few snapshots', async () => {
  const { game } = await recorded()
  const take = vi.spyOn(Snapshotter.prototype, 'take')
  onTestFinished(() => take.mockRestore())
  for (let tick = 0; tick < 2400; tick++) {
    game.shortcut('nothing', () => {})
    await game.tick()
  }
  expect(take.mock.calls.length).toBeGreaterThan(20)
  expect(take.mock.calls.length).toBeLessThanOrEqual(2400 / 240 + 17)
})

test('a tape ends before it grows large', async () => {
  const { recorder, game } = await recorded()
  for (let tick = 0; tick < 30; tick++) {
    for (let record = 0; record < 10_000; record++) game.mouse.moveBy(0, 0)
    await game.tick()
  }
  expect(recorder.tape.length).toBe(260_000)
})

test('the backstop does not count the time spent drawing, and watches again afterwards', async () => {
  vi.stubEnv('PLAYTHROUGH_BACKSTOP', '1')
  const session = new Session(BLANK, VARIANT, nodeHost)
  onTestFinished(() => session.close().finally(vi.unstubAllEnvs))
  await session.boot()
  let drawn = false
  const work = session.watch(async () => {
    drawn = await session.unwatched(() => sleep(2000, true))
    await new Promise(() => {})
  })
  await expect(work).rejects.toThrow('never settles')
  expect(drawn).toBe(true)
})
