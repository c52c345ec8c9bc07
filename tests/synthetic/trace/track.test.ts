import { expect, test } from 'vitest'
import { Track } from '../../../src/beats/trace/track.ts'

/** As much of a run as a track reads: a camera that has gone `x` along. */
const runAt = (frame, x = frame) => ({
  frame,
  fps: 10,
  definition: {},
  log: { seq: 0 },
  page: {
    random: { position: 0 },
    renders: { view: { camera: { matrixWorld: { elements: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1] } } } },
  },
})

test('a long track is bounded, keeps its end whole, and still tells a replay from the run', () => {
  const track = new Track(runAt(0))
  const frames = Array.from({ length: 50_000 }, (_, index) => index + 1)
  for (const frame of frames) track.afterTick(runAt(frame))
  expect(track.footsteps.length).toBeLessThanOrEqual(4000)
  expect(track.footsteps[0].tick).toBe(1)
  expect(track.footsteps.slice(-1000).map(({ tick }) => tick)).toEqual(frames.slice(-1000))
  expect(frames.filter((frame) => track.isLeftBy(runAt(frame)))).toEqual([])
  expect(frames.slice(-100).some((frame) => track.isLeftBy(runAt(frame, 0)))).toBe(true)
})
