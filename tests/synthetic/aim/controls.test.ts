import fc from 'fast-check'
import { expect, test } from 'vitest'
import { bootRange, type Settings } from './range.ts'

const between = (min: number, max: number) =>
  fc.integer({ min: 0, max: 1000 }).map((n) => min + ((max - min) * n) / 1000)
const signed = (size: fc.Arbitrary<number>) =>
  fc.tuple(size, fc.boolean()).map(([value, flip]) => (flip ? -value : value))
const sensitivity = signed(fc.constantFrom(0.0003, 0.001, 0.0022, 0.005, 0.012))

const anyGame = {
  scale: fc.constantFrom(1, 0.05, 100),
  fps: fc.constantFrom(30, 60, 144),
  smoothing: fc.constantFrom(0, 0, 0.03, 0.1, 0.25),
  delay: fc.constantFrom(0, 0, 1, 2),
  updateRate: fc.constantFrom(undefined, undefined, 50),
}
const anyMouse = {
  ...anyGame,
  sensitivity: fc.tuple(sensitivity, sensitivity),
  dropsFirstMove: fc.boolean(),
  dropsMovesOver: fc.constantFrom(Infinity, 250, 80),
  curve: fc.constantFrom('straight', 'straight', 'limited', 'accelerated'),
  sway: fc.constantFrom(0, 0, 0.003),
}

const GAMES: Record<string, fc.Arbitrary<Settings>> = {
  'pointer lock': fc.record({ ...anyMouse, camera: fc.constantFrom('first', 'shoulder', 'orbit') }),
  'a drag': fc.record({
    ...anyMouse,
    look: fc.constant('drag'),
    camera: fc.constantFrom('first', 'orbit'),
    dragButton: fc.constantFrom(0, 2),
  }),
  'a free cursor': fc.record({ ...anyGame, look: fc.constant('cursor'), camera: fc.constant('above') }),
  'turn keys': fc.record({
    ...anyGame,
    look: fc.constant('turn'),
    camera: fc.constantFrom('first', 'orbit'),
    turnRate: signed(between(1, 3.5)),
  }),
}

const place = fc.tuple(between(0, 0.6), between(2, 5), between(0.8, 1.2))

test.for(Object.entries(GAMES))('aims all round by %s, whatever the settings', async ([, games]) => {
  const property = fc.asyncProperty(
    games,
    fc.array(place, { minLength: 3, maxLength: 3 }),
    async (settings, places) => {
      const boxes: Settings['boxes'] = {}
      for (const [i, [angle, distance, height]] of places.entries()) {
        const turn = 2 * i + angle
        boxes[`target${i}`] = [
          [0.7, 0.7, 0.7],
          [distance * Math.sin(turn), height, distance * Math.cos(turn)],
        ]
      }
      await using play = await bootRange({ ...settings, boxes })
      const { game } = play
      for (const name of Object.keys(boxes)) {
        await game.aim(name, { cap: '20s' })
        await game.tick('500ms')
        expect(game.handle.pointedAt()?.object.name).toBe(name)
        expect([...game.handle.keys]).toEqual([])
      }
    },
  )
  await fc.assert(property, {
    seed: 4,
    numRuns: 12,
    endOnFailure: true,
  })
})
