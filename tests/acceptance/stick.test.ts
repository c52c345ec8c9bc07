import { expect, test } from 'vitest'
import { failureOf } from '../synthetic/beats/play.ts'
import { playDisturbed } from '../synthetic/disturb/play.ts'
import { record } from '../synthetic/trace/record.ts'
import { bootField, field, type Settings } from '../synthetic/touch/field.ts'

const RATES = [30, 144]
const atRates = (all: Settings[]) => all.flatMap((settings) => RATES.map((fps) => ({ fps, ...settings })))

test.for(
  atRates([
    { events: 'pointer', deadZone: 0.6, scale: 50 },
    { stick: 'floating', camera: 'corner', lag: 0.4 },
    { stick: 'trailing', events: 'pointer', camera: 'corner', frame: 'world' },
    { stick: 'picture', ways: 8 },
    { stick: 'half', ways: 4 },
    { frame: 'tank' },
    { stick: 'floating', camera: 'first' },
    { stick: 'half', camera: 'first', events: 'pointer', lag: 0.15 },
  ]),
)('the stick takes the body round a wall, and a button acts there: %j', async (settings) => {
  const { game, player } = await bootField(settings)
  await player.act('open', 'chest')
  expect(game.handle).toMatchObject({ opened: 1, tapped: 0 })
  await player.walkTo([-3 * (settings.scale ?? 1), 0, 4 * (settings.scale ?? 1)])
  expect(game.time).toBeLessThan(settings.frame === 'tank' ? 25 : 14)
})

test.for(RATES)('a second finger taps the jump button while the thumb steers, at %i fps', async (fps) => {
  const { game, player } = await bootField({ hurdle: true, fps })
  await player.act('open', 'chest')
  expect(game.handle.opened).toBe(1)
  expect(game.handle.jumpsOnStick).toBeGreaterThan(0)
})

test("a walk leaves the test's own finger on its button", async () => {
  const { game, player } = await bootField()
  game.touch.down(0, 350, 800)
  await player.walkTo('chest')
  expect(game.handle.heldFor).toBeGreaterThan(game.time - 0.2)
})

test.for<Settings>([{ camera: 'first' }, { camera: 'corner' }])(
  '`use` taps the target itself: %j',
  async (settings) => {
    const { game, player } = await bootField(settings)
    await player.use('chest')
    expect(game.handle.tapped).toBe(1)
  },
)

test('a finger turns the view to aim', async () => {
  const { game } = await bootField({ camera: 'first', stick: 'floating' })
  await game.aim([5, 1.6, 5])
  expect(game.handle.yaw).toBeCloseTo(-Math.PI / 2, 1)
  expect(game.handle.tapped).toBe(0)
})

test('on a desktop the mouse works the stick and the button', async () => {
  const { game, player } = await bootField({ events: 'pointer' }, { touch: false })
  await player.act('open', 'chest')
  expect(game.handle.opened).toBe(1)
})

test('a stick that cannot be used says why', async () => {
  const { game, player } = await bootField({}, { touch: false })
  await expect(player.walkTo('chest')).rejects.toThrow(/tilting "#stick", whichever way, does not move .*`touch: true`/)
  game.document.querySelector('#stick').hidden = true
  await expect(player.walkTo('chest')).rejects.toThrow('cannot steer by "#stick": it is hidden (display: none)')
  game.document.querySelector('#use').remove()
  await expect(player.act('open', undefined, { cap: '1s' })).rejects.toThrow('cannot tap "#use": nothing on the page')
})

test('a stick whose finger the browser takes for panning fails, and the failure names touch-action', async () => {
  const { player } = await bootField({ events: 'pointer', pans: true })
  await expect(player.walkTo('chest')).rejects.toThrow(
    /does not move[^]*div#stick got pointercancel: its `touch-action`/,
  )
})

test.for<Settings>([
  { mirrored: true },
  { mirrored: true, camera: 'corner', stick: 'floating' },
  { camera: 'corner', frame: 'world' },
  { frame: 'tank' },
])('a walk arrives by a mirrored stick, and only such a run fails: %j', async (settings) => {
  const failure = await failureOf(field(settings), async ({ player }) => {
    await player.walkTo('chest')
    await player.walkTo([-5, 0, 5])
  })
  const mirrored =
    'the controls are mirrored: on the screen, the stick "#stick" takes the body to the left when it is tilted right'
  expect(failure?.reason).toBe(settings.mirrored ? mirrored : undefined)
})

test('a trace replays the touches, and agrees with the run', async () => {
  const { replays, notes, results } = await record(field({ camera: 'first' }), ({ beat }) => {
    beat('walks', ({ player }) => player.act('open', 'chest'))
    beat('fails', () => expect.unreachable())
  })
  expect(results.map(({ failure }) => failure?.kind)).toEqual([undefined, undefined, 'assertion'])
  expect({ replays, notes }).toEqual({ replays: 1, notes: [] })
})

test('`react` leaves down the fingers that its policy works, and lifts them at its end', async () => {
  const { game, player } = await bootField()
  const began = game.frame
  function policy() {
    if (game.frame === began) game.touch.down(0, 350, 800)
    return []
  }
  await player.react(policy, { until: () => game.handle.heldFor > 0.5, cap: '1s' })
  await game.tick('1s')
  expect(game.handle.heldFor).toBeLessThan(0.6)
})

test('a tap on a target that crosses the screen fast is still a tap', async () => {
  const { game, player } = await bootField({}, { controls: { look: 'cursor' } })
  const chest = game.find('chest')
  chest.scale.setScalar(6)
  game.window.setInterval(() => (chest.position.x = ((game.time * 12) % 6) - 3), 10)
  await player.use('chest', { reach: Infinity })
  expect(game.handle.tapped).toBe(1)
})

test('where the stick works only across, the walk finds that out', async () => {
  const { game, player } = await bootField({ frame: 'side' })
  await player.walkTo([5, 0, 5])
  await expect(player.walkTo('chest')).rejects.toThrow(/unreachable[^]*only tilts aside move the body/)
  expect(game.positionOf().z).toBe(5)
})

test('the thumb finds the stick again after a resize in mid-walk', async () => {
  const script = ({ beat }) =>
    beat('opens', { achieves: ({ game }) => game.handle.opened > 0 }, ({ player }) => player.act('open', 'chest'))
  const { failure, excuse, beats } = await playDisturbed(field(), script, { name: 'resize', beat: 'opens' })
  expect(failure?.message ?? excuse ?? beats.at(-1).name).toBe('opens')
})
