import { expect, test } from 'vitest'
import { headingsOf } from '../../../src/beats/trace/headings.ts'
import { Track } from '../../../src/beats/trace/track.ts'

/** As much of a run as a track reads: a camera that has gone a unit along on each tick. */
const runAt = (frame) => ({
  ticks: frame,
  fps: 10,
  definition: {},
  measures: {},
  page: {
    renders: { view: { camera: { matrixWorld: { elements: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, frame, 0, 0, 1] } } } },
  },
})

test('a long track is bounded, and keeps its end whole', () => {
  const track = new Track(runAt(0))
  const frames = Array.from({ length: 50_000 }, (_, index) => index + 1)
  for (const frame of frames) track.afterTick(runAt(frame))
  expect(track.footsteps.length).toBeLessThanOrEqual(4000)
  expect(track.footsteps[0].tick).toBe(1)
  expect(track.footsteps.slice(-1000).map(({ tick }) => tick)).toEqual(frames.slice(-1000))
})

const radians = (degrees) => (degrees * Math.PI) / 180
const degrees = (angle) => (Math.round((angle * 180) / Math.PI) + 720) % 360

/** Two steps east and one south, and then a turn on the spot to the west. */
const WALK = [
  { x: 0, z: 0, facing: 0 },
  { x: 1, z: 0, facing: 0 },
  { x: 2, z: 0, facing: 0 },
  { x: 2, z: 1, facing: 90 },
  { x: 2, z: 1, facing: 180 },
]
const FACING = [0, 0, 0, 90, 180]
const TRAVEL = [0, 0, 0, 90, 90]
const FIXED = () => ({ x: 0, z: 9, yaw: radians(-90) })

test.for([
  ['a model that faces -z, under a fixed camera', ({ facing }) => radians(facing), FIXED, FACING],
  ['a model that faces +z', ({ facing }) => radians(facing + 180), FIXED, FACING],
  ['a model that faces +x', ({ facing }) => radians(facing - 90), FIXED, FACING],
  ['a body that never turns', () => 0, FIXED, TRAVEL],
  ['a ball that rolls', ({ x }) => (x === 1 ? undefined : x), FIXED, TRAVEL],
  ['a capsule that the camera watches from one place', () => 0, ({ x }) => ({ x: 0, z: 9, yaw: x / 9 }), TRAVEL],
  ['a capsule that the camera follows, unturning', () => 0, ({ x, z }) => ({ x, z: z + 9, yaw: 1 }), TRAVEL],
  ['a capsule with the camera in it', () => 0, ({ x, z, facing }) => ({ x, z, yaw: radians(facing) }), FACING],
])('the heading of %s', ([, bodyYaw, camera, expected]) => {
  const footsteps = WALK.map((step) => ({ ...step, bodyYaw: bodyYaw(step), camera: camera(step) }))
  expect(headingsOf(footsteps).map(degrees)).toEqual(expected)
})
