import fc from 'fast-check'
import * as THREE from 'three'
import { expect, test } from 'vitest'
import { bootRange, type Settings } from '../aim/range.ts'

interface Arm {
  speed: number
  gravity?: number
  /** Upward speed that the game adds. */
  lift?: number
  /** Seconds from the press to the release. */
  windUp?: number
  /** Each throw takes a new ball, and a ball that lands is removed. */
  supply?: boolean
}

const POST: Settings['boxes'] = {
  target: [
    [0.6, 0.6, 0.6],
    [3, 1.3, -6],
  ],
}

/** The range with a ball to throw. `tally` counts the throws, and those that touch the target. */
async function bootPitch(settings: Settings, { speed, gravity = 9.8, lift = 0, windUp = 0, supply }: Arm) {
  const play = await bootRange({ boxes: POST, ...settings })
  const { scenery, camera, body, box, pointedAt } = play.game.handle
  const { scale = 1 } = settings
  const tally = { throws: 0, hits: 0 }
  const newBall = () => box('ball', [0.2, 0.2, 0.2], [0, 0.1, -1.5])
  let ball = supply ? undefined : newBall()
  let velocity: THREE.Vector3 | undefined

  function release() {
    ball = supply ? newBall() : ball!
    const ahead = (settings.look === 'turn' ? body : camera).getWorldDirection(new THREE.Vector3())
    scenery.add(ball)
    ball.position
      .copy(body.position)
      .setY(1.4 * scale)
      .addScaledVector(ahead, 0.3 * scale)
    velocity = ahead
      .multiplyScalar(speed)
      .add(new THREE.Vector3(0, lift, 0))
      .multiplyScalar(scale)
    tally.throws++
  }

  play.game.handle.onPress = (input) => {
    const isAtHand = ball && (settings.look === 'turn' || pointedAt()?.object === ball)
    if (input === 'KeyE' && isAtHand)
      camera.add(ball!.translateOnAxis(ball!.position.clone().negate(), 1).translateZ(-0.5 * scale))
    if (input === 'KeyG' && (supply || ball?.parent === camera)) setTimeout(release, 1000 * windUp)
  }
  play.game.handle.onFrame = (dt) => {
    const target = new THREE.Box3().setFromObject(play.game.find('target')).expandByScalar(0.1 * scale)
    for (let step = 0; step < 10 && ball && velocity; step++) {
      velocity.y -= (gravity * scale * dt) / 10
      ball.position.addScaledVector(velocity, dt / 10)
      const hit = target.containsPoint(ball.position)
      if (!hit && ball.position.y > 0.1 * scale && ball.position.length() < 13 * scale) continue
      if (hit) tally.hits++
      else ball.position.y = 0.1 * scale
      if (supply) ball.removeFromParent()
      velocity = undefined
    }
  }
  await play.game.tick()
  if (!supply) await play.player.grab('ball')
  return { ...play, tally }
}

test('lands on its target, whatever the speed, gravity and scale', async () => {
  const settings = fc.record({
    scale: fc.constantFrom(1, 0.05, 100),
    fps: fc.constantFrom(30, 60, 144),
    camera: fc.constantFrom('first', 'shoulder'),
    smoothing: fc.constantFrom(0, 0.1),
  })
  const arm = fc.record({
    speed: fc.constantFrom(5, 7, 10, 15, 30),
    gravity: fc.constantFrom(0, 4, 9.8, 20),
    lift: fc.constantFrom(0, 0, 1.5, 3),
    windUp: fc.constantFrom(0, 0.4),
    supply: fc.boolean(),
  })
  const property = fc.asyncProperty(settings, arm, fc.constantFrom(undefined, 3, 6), async (game, throws, reach) => {
    await using play = await bootPitch(game, throws)
    await play.player.throw({ at: 'target', reach: reach && reach * game.scale })
    expect(play.tally.hits, play.game.log.toText()).toBe(1)
  })
  await fc.assert(property, { seed: 4, numRuns: 20, endOnFailure: true })
})

test.for([6, 9, 14, 25])('hits with its first throw at %d m/s, from the default reach', async (speed) => {
  const { game, player, tally } = await bootPitch({}, { speed })
  await player.throw({ at: 'target' })
  expect(tally, game.log.toText()).toEqual({ throws: 1, hits: 1 })
})

test('logs a miss, fetches the ball, and does not miss again', async () => {
  const { game, player, tally } = await bootPitch({}, { speed: 25 })
  await player.throw({ at: 'target', reach: Infinity })
  expect(game.log.toText()).toMatch(/missed "target" by [\d.]+.*\n.*grab "ball" again[^]*hit "target"/)
  expect(tally).toEqual({ throws: 2, hits: 1 })
})

test('remembers the arc for later throws', async () => {
  const { game, player, tally } = await bootPitch({}, { speed: 16, lift: 2, supply: true })
  await player.throw({ at: 'target', reach: 5 })
  const { throws } = tally
  game.find('target').position.set(-6, 2.5, 4)
  await player.throw({ at: 'target', reach: Infinity })
  expect(tally, game.log.toText()).toEqual({ throws: throws + 1, hits: 2 })
})

test('leads a moving target', async () => {
  const { game, player, tally } = await bootPitch({}, { speed: 12, supply: true })
  setInterval(() => game.find('target').translateX(-1.5 / 60), 1000 / 60)
  await player.throw({ at: 'target', reach: Infinity })
  expect(tally.hits).toBe(1)
})

test('finds the distance from which a fixed arc lands, when the view cannot tilt', async () => {
  const bin: Settings['boxes'] = {
    target: [
      [0.8, 0.5, 0.8],
      [3, 0.25, -6],
    ],
  }
  const { player, tally } = await bootPitch(
    { look: 'turn', camera: 'orbit', boxes: bin },
    { speed: 6, lift: 3, supply: true },
  )
  await player.throw({ at: 'target' })
  expect(tally.hits).toBe(1)
})

test('does not take a passer-by for its missile', async () => {
  const { game, player } = await bootRange({ boxes: POST })
  const dog = game.handle.box('dog', [0.3, 0.3, 0.3], [1, 0.15, 2])
  game.handle.onFrame = (dt) => dog.translateZ(-2 * dt)
  await player.throw({ at: 'target', reach: Infinity })
  expect(game.handle.presses).toHaveLength(1)
  expect(game.log.toText()).toContain('nothing was seen to fly at "target"')
})

test('fails when the target is out of range', async () => {
  const { player } = await bootPitch({}, { speed: 3, supply: true })
  await expect(player.throw({ at: 'target', reach: Infinity })).rejects.toThrow(
    /throw at "target": it missed, by [\d.]+, then by/,
  )
})
