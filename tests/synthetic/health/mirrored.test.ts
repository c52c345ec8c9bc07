import fc from 'fast-check'
import { expect, test } from 'vitest'
import { failureOf } from '../beats/play.ts'
import { arena } from '../walk/arena.ts'
import { randomCase } from '../walk/random.ts'
import { walk, yard } from './yard.ts'

const WASD = { forward: 'KeyW', back: 'KeyS', left: 'KeyA', right: 'KeyD' }
const WHEEL = { forward: 'KeyW', back: 'KeyS', turnLeft: 'KeyA', turnRight: 'KeyD' }
const swapped = (keys, a, b) => ({ ...keys, [a]: keys[b], [b]: keys[a] })

const there = async ({ player }) => {
  await player.walkTo('post')
  await player.walkTo([-4, 0, 2])
}

test.for([
  ['first-person', swapped(WASD, 'left', 'right'), /`(left|right)` \(Key[AD]\) takes the body to the/],
  [
    'first-person',
    swapped(WASD, 'forward', 'back'),
    /`forward` \(KeyS\) takes the body backward|`back` \(KeyW\) takes the body forward/,
  ],
  ['camera-relative', swapped(WASD, 'left', 'right'), /`(left|right)` \(Key[AD]\) takes the body to the/],
  ['screen-relative', swapped(swapped(WASD, 'left', 'right'), 'forward', 'back'), /takes the body (back|for)ward/],
  ['tank', swapped(WHEEL, 'turnLeft', 'turnRight'), /seen from above, `turnLeft` \(KeyD\)/],
  ['car', swapped(WHEEL, 'turnLeft', 'turnRight'), /seen from above, `turnLeft` \(KeyD\)/],
])('mirrored keys fail a %s walk that arrives (%#)', async ([scheme, move, words]) => {
  for (const [fps, lag] of [
    [30, 0],
    [144, 0.2],
  ]) {
    const failure = await failureOf(yard({ scheme, lag, controls: { move }, definition: { fps } }), there)
    expect(failure).toMatchObject({ kind: 'mirrored-controls', reason: expect.stringMatching(words) })
  }
})

test('raw keys are judged too', async () => {
  const left = ({ game }) => game.tick(2).then(() => game.keyboard.press('KeyA', { hold: '500ms' }))
  expect((await failureOf(yard({ mirrored: true }), left)).reason).toContain(
    '`left` (KeyA) takes the body to the right',
  )
  expect(await failureOf(yard(), left)).toBeUndefined()
})

test.for([
  ['a car that drives down the screen', { scheme: 'car', yaw: Math.PI, lag: 0.3 }],
  ['a body whose keys go by its own front, and that faces the camera', { scheme: 'body-relative', yaw: 2.8, front: 2 }],
  [
    'a spell that mirrors the keys for a while',
    { update: (world) => (world.settings.mirrored = world.feet.x < 1), scheme: 'screen-relative' },
  ],
])('nothing is said of %s', async ([, settings]) => {
  expect(await failureOf(yard(settings), there)).toBeUndefined()
})

test('nothing is said of the default keys in a game that steers with them', async () => {
  const car = yard({ scheme: 'car', yaw: Math.PI, lag: 0.3, definition: { controls: undefined } })
  expect(await failureOf(car, ({ game }) => game.keyboard.press('KeyW', { hold: '2s' }))).toBeUndefined()
})

test('a spell that lasts the whole run is a fault', async () => {
  expect((await failureOf(yard({ mirrored: true, scheme: 'screen-relative' }), walk)).kind).toBe('mirrored-controls')
})

function playLevel(level, fps) {
  const { blocks, settings } = randomCase(level)
  const game = arena(blocks, { ...settings, mirrored: false, definition: { fps } })
  return failureOf(game, ({ player }) => player.walkTo('goal', { reach: settings.scale }).catch(() => {}))
}

test('nothing is said of keys that go by a body which stands askew to the camera', async () => {
  expect(await playLevel(194820102, 30)).toBeUndefined()
  expect(await playLevel(229489137, 60)).toBeUndefined()
})

test('no check fails a healthy game on a random level', async () => {
  const property = fc.asyncProperty(fc.noBias(fc.nat()), fc.constantFrom(30, 60, 144), async (level, fps) => {
    const { scheme, cameraYaw } = randomCase(level).settings
    // Keys that follow the level's axes under a camera on its far side do go the wrong way on the screen.
    fc.pre(scheme !== 'world-relative' || Math.abs(cameraYaw) < 1)
    expect(await playLevel(level, fps)).toBeUndefined()
  })
  await fc.assert(property, { seed: 2, numRuns: Number(process.env.WALK_RUNS ?? 15), endOnFailure: true })
})
