import { Vector3, type Material, type Mesh } from 'three'
import { describe, expect, test } from 'vitest'
import { bootRange, type Settings } from '../aim/range.ts'

const LEVER: Settings['boxes'] = {
  lever: [
    [0.4, 1.4, 0.4],
    [4, 0.7, 3],
  ],
}
const HERE = { reach: Infinity }

test.for<Settings>([
  {},
  { scale: 100, fps: 30 },
  { scale: 0.05, fps: 144, smoothing: 0.1 },
  { camera: 'shoulder' },
  { camera: 'orbit', look: 'drag', dragButton: 2 },
  { camera: 'orbit', look: 'turn' },
  { camera: 'above', look: 'cursor' },
])('walks to within a reach that suits the body, aims and presses: %j', async (settings) => {
  const { game, player } = await bootRange({ ...settings, boxes: LEVER })
  await player.kick('lever')
  expect(game.handle.presses.filter(({ input }) => input === 'KeyK')).toMatchObject([{ at: 'lever' }])
  expect(game.distanceTo('lever') / (settings.scale ?? 1)).toBeLessThan(1.35)
  expect(game.log.entries({ channel: 'action', type: 'kick' })).toMatchObject([
    { text: 'kick "lever"', objectId: 'lever' },
  ])
})

test('gives each verb its default input, and talks, gives and drops with those of other verbs', async () => {
  const { game, player } = await bootRange({ boxes: LEVER }, { controls: { inventory: { keys: { 7: 'Digit2' } } } })
  await player.use('lever', HERE)
  await player.grab('lever', HERE)
  await player.drop()
  await player.throw()
  await player.pour({ into: 'lever', ...HERE })
  await player.talkTo('lever', HERE)
  await player.give(7, { to: 'lever', ...HERE })
  expect(game.handle.presses.map(({ input }) => input).join(' ')).toBe(
    'Mouse0 KeyE KeyE KeyG KeyV Mouse0 Digit2 Mouse0',
  )
  expect(game.positionOf().x).toBe(0)
})

describe('steps to where it can aim', () => {
  test('at a face that is turned away', async () => {
    const { game, player } = await bootRange({
      boxes: {
        block: [
          [1, 1, 1],
          [0, 0.5, -1.5],
        ],
      },
    })
    await player.use({ ...game.spots('block')[0], face: [0, 0, -1] }, { reach: 1.5 })
    expect(game.handle.pointedAt()?.face?.normal.toArray()).toEqual([0, 0, -1])
  })

  test('at something that is too steeply below', async () => {
    const { game, player } = await bootRange({
      pitchRange: [-0.9, 0.9],
      boxes: {
        coin: [
          [0.1, 0.02, 0.1],
          [0, 0.01, -0.4],
        ],
      },
    })
    await player.grab('coin', { reach: 2 })
    expect(game.handle.presses).toMatchObject([{ input: 'KeyE', at: 'coin' }])
  })

  test('at what the body sees but its camera does not', async () => {
    const boxes: Settings['boxes'] = {
      lever: [
        [0.2, 0.2, 0.2],
        [0, 1.5, -1.5],
      ],
      pillar: [
        [3, 4, 0.3],
        [0.6, 2, 1],
      ],
    }
    const { game, player } = await bootRange({ camera: 'shoulder', boxes })
    await player.kick('lever', { reach: 2 })
    expect(game.handle.presses).toMatchObject([{ at: 'lever' }])
  })

  test('or lists each place that it tried', async () => {
    const { player } = await bootRange({
      pitchRange: [-0.1, 0.1],
      boxes: {
        coin: [
          [0.1, 0.02, 0.1],
          [0, 0.01, -3],
        ],
      },
    })
    await expect(player.grab('coin')).rejects.toThrow(/grab "coin": cannot aim at it: from \(.*short of it; from \(/)
  })
})

test('walks up to a hit box that draws nothing', async () => {
  const { game, player } = await bootRange({ boxes: LEVER })
  ;(game.find('lever') as Mesh<never, Material>).material.visible = false
  await player.use('lever')
  expect(game.handle.presses).toMatchObject([{ at: 'lever' }])
  expect(game.distanceTo('lever')).toBeLessThan(1.35)
})

test('presses a key for what the body can see, though a roof hides it from the camera', async () => {
  const boxes: Settings['boxes'] = {
    ...LEVER,
    roof: [
      [12, 0.2, 12],
      [4, 3, 3],
    ],
  }
  const { game, player } = await bootRange({ look: 'cursor', camera: 'above', boxes })
  await player.kick('lever')
  expect(game.handle.presses).toMatchObject([{ input: 'KeyK' }])
  expect(game.log.toText()).toContain('"lever" is before the body, though from the camera it is behind "roof"')
  await expect(player.use('lever')).rejects.toThrow(/cannot aim at it: .*behind "roof"/)
})

test('turns a body that faces only the way it walks', async () => {
  const boxes: Settings['boxes'] = {
    ...LEVER,
    bell: [
      [0.3, 0.3, 0.3],
      [2.6, 1.9, 3.6],
    ],
  }
  const { game, player } = await bootRange({ camera: 'orbit', freeBody: true, pitchRange: [-1, -0.2], boxes })
  for (const name of ['lever', 'bell']) {
    await player.kick(name, { reach: 2 })
    const way = game.positionOf(name).sub(game.positionOf()).setY(0)
    expect(game.handle.body.getWorldDirection(new Vector3()).angleTo(way)).toBeLessThan(0.5)
  }
})

describe('held input', () => {
  test.for([30, 144])('lasts for `hold` at %d fps', async (fps) => {
    const { game, player } = await bootRange({ fps, boxes: LEVER })
    await player.pour({ into: 'lever', hold: '1.5s', ...HERE })
    expect(game.handle.presses).toMatchObject([{ frames: 1.5 * fps }])
  })

  test('is seen by a game that polls less often than it draws', async () => {
    const { game, player } = await bootRange({ fps: 144, updateRate: 30, look: 'cursor' })
    for (let i = 0; i < 10; i++) await player.kick()
    expect(game.handle.presses.filter(({ frames }) => frames > 0)).toHaveLength(10)
  })

  test('is repeated until the condition holds, and let go as soon as it does', async () => {
    const { game, player } = await bootRange({ boxes: LEVER })
    const { presses } = game.handle
    await player.kick('lever', { until: () => presses.length === 5, ...HERE })
    expect(presses.map(({ at }) => at)).toEqual(Array(5).fill('lever'))
    await player.pour({ into: 'lever', hold: '9s', until: () => presses[5]?.frames >= 20, ...HERE })
    expect(presses[5].frames).toBe(20)
  })

  test('fails with the condition, at the cap or once the target has gone', async () => {
    const { game, player } = await bootRange({ boxes: LEVER })
    const never = { until: () => game.frame < 0, ...HERE }
    await expect(player.kick('lever', { ...never, cap: '3s' })).rejects.toThrow(
      /after \d+ tries, this never held: .*game.frame < 0/,
    )
    game.handle.onPress = () => game.find('lever').removeFromParent()
    await expect(player.kick('lever', never)).rejects.toThrow('"lever" has gone, and after 1 try')
  })

  test.for<Settings>([{}, { look: 'turn' }, { look: 'drag' }])(
    'is let go at any cap, but the test’s own is not: %j',
    async (settings) => {
      const { game, player } = await bootRange({ ...settings, boxes: LEVER })
      game.keyboard.down('KeyC')
      for (const cap of ['100ms', '200ms', '600ms', '700ms', '6s'] as const) {
        await expect(player.pour({ into: 'lever', hold: '20s', cap })).rejects.toThrow('its cap')
        await game.tick()
        expect([...game.handle.keys]).toEqual(['KeyC'])
      }
    },
  )
})

describe('`settled`', () => {
  test('is waited for after a tool is drawn, and after it is used', async () => {
    let busyUntil = 1
    const { game, player } = await bootRange(
      { boxes: LEVER },
      { settled: ({ time }) => time >= busyUntil, controls: { inventory: { keys: { axe: 'Digit3' } } } },
    )
    const heard: string[] = []
    game.handle.onPress = (input) => {
      if (game.time >= busyUntil) heard.push(input)
      busyUntil = game.time + 3
    }
    await player.use('lever', { with: 'axe', ...HERE })
    expect(heard).toEqual(['Digit3', 'Mouse0'])
    expect(game.time).toBeGreaterThanOrEqual(busyUntil)
  })

  test('is waited for when a cutscene takes the view in mid-aim', async () => {
    const { game, player } = await bootRange({ boxes: LEVER }, { settled: ({ handle }) => handle.sensitivity[0] > 0 })
    await game.aim([0, 1, -5])
    setTimeout(() => (game.handle.sensitivity = [0, 0]), 50)
    setTimeout(() => (game.handle.sensitivity = [0.002, 0.002]), 6000)
    await player.kick('lever', HERE)
    expect(game.handle.presses).toMatchObject([{ at: 'lever' }])
  })

  test('is quoted when it never holds', async () => {
    const { player } = await bootRange({}, { settled: ({ frame }) => frame < 0 })
    await expect(player.settle({ cap: '1s' })).rejects.toThrow(/never settled: .*frame < 0/)
  })
})

test('refuses what it cannot do, before any input', async () => {
  const { game, player } = await bootRange(
    { boxes: LEVER },
    { controls: { verbs: { reload: 'KeyR' }, inventory: { keys: { pistol: 'Digit1' } } } },
  )
  const refusals: [() => Promise<void>, string][] = [
    [() => player.act('relaod'), 'has no "relaod". Did you mean "reload"?'],
    [() => player.act('toString'), 'has no "toString". It has "use"'],
    [() => player.equip('pistl'), 'has no "pistl". Did you mean "pistol"?'],
    [() => player.answer(1), 'no `controls.answer`'],
    [() => player.use('lever', { with: undefined }), '`with` is undefined'],
    [() => player.grab(undefined as never), 'its target is undefined'],
    [() => player.give('pistol', {} as never), '`to` is undefined'],
    [() => player.throw('lever' as never), 'its options are an object'],
    [() => player.kick('lever', { reach: -1 }), '`reach` is a distance of 0 or more, not -1'],
    [() => player.kick('lever', { hold: '2 seconds' as never }), 'is not a span'],
    [() => player.kick('lever', { until: async () => true }), '`until` returned a promise'],
    [() => player.use('floor', { with: 'lever' }), '"lever" is not carried'],
  ]
  for (const [action, message] of refusals) await expect(action()).rejects.toThrow(message)
  expect([game.handle.presses, game.document.pointerLockElement]).toEqual([[], null])
})
