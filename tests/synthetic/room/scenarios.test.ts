// Each scenario arranges by shortcut, and acts by input.
import { describe, expect, test } from 'vitest'
import { enterRoom, eventsOf } from './enter.ts'

const FUSE_SECONDS = 3

async function arrange(game, placed) {
  const { spawnItem } = await game.import('examples/room/src/items/items.js')
  game.shortcut('set out items', () => {
    for (const [name, [kind, at]] of Object.entries(placed)) spawnItem(kind, name, at)
  })
  await game.tick('0.5s')
}

const first = (game, type) => game.tickUntil(() => eventsOf(game, type)[0], { label: `the event "${type}"` })

describe.for([30, 144])('at %i fps', (fps) => {
  test('a cooked grenade has that much less fuse when thrown', async () => {
    const { game, player } = await enterRoom({ fps })
    await game.goTo('firing_mark')
    await player.equip('grenade')
    await player.act('lob', 'door', { hold: '2s' })

    const [pin, thrown, blast] = [await first(game, 'pin'), await first(game, 'throw'), await first(game, 'blast')]
    expect(Math.abs(thrown.data.fuse - (FUSE_SECONDS - 2))).toBeLessThan(0.1)
    expect(Math.abs(blast.t - pin.t - FUSE_SECONDS)).toBeLessThan(0.1)
    expect(blast.data.inHand).toBe(false)
  })

  test('pushed furniture slides until it jams, and then no further', async () => {
    const { game, player, happened } = await enterRoom({ fps })
    await game.goTo('push_mark')
    const start = game.positionOf('cabinet')

    await player.act('push', 'cabinet')
    const jammed = game.positionOf('cabinet')
    expect(happened({ type: 'jam', objectId: 'cabinet' })).toBe(true)
    expect(jammed.x - start.x).toBeCloseTo(1.32, 1)

    await player.act('push', 'cabinet')
    expect(eventsOf(game, 'jam')).toHaveLength(2)
    expect(game.positionOf('cabinet').distanceTo(jammed)).toBeLessThan(0.01)
  })
})

test('a grenade that is cooked too long goes off in the hand', async () => {
  const { game, player, happened } = await enterRoom()
  await player.equip('grenade')
  await game.mouse.click('MouseLeft', { hold: '3.2s' })
  expect(eventsOf(game, 'blast').map(({ data }) => data.inHand)).toEqual([true])
  expect(happened({ type: 'throw' })).toBe(false)
})

test('a blast shoves loose items away, but not those that are far off or sheltered', async () => {
  const { game, player, check } = await enterRoom()
  await arrange(game, {
    left: ['tin', [3.9, 0, 3.6]],
    right: ['cushion', [2.3, 0, 3.6]],
    behind_the_planter: ['tin', [1, 0, 3.8]],
    far_off: ['tin', [3.2, 0, -1]],
  })
  const names = ['left', 'right', 'behind_the_planter', 'far_off']
  const before = names.map((name) => game.positionOf(name))
  await game.goTo([3, 0, 1.6])
  await player.equip('grenade')
  await player.act('lob', [3, 0, 3.6], { hold: '2.8s' })
  const [x, y, z] = (await first(game, 'blast')).data.at
  await game.tick('0.1s')

  const gained = names.map(
    (name, i) => game.positionOf(name).distanceTo({ x, y, z }) - before[i].distanceTo({ x, y, z }),
  )
  check('the tin on the left is shoved away', gained[0] > 0.1)
  check('the cushion on the right is shoved away', gained[1] > 0.1)
  check('the planter shelters a tin', Math.abs(gained[2]) < 0.01)
  check('a tin that is far off stays put', Math.abs(gained[3]) < 0.01)
})

test('a rebuild takes its time behind the loading indicator, and refuses input meanwhile', async () => {
  const { game, player, happened } = await enterRoom()
  const loading = game.document.querySelector('#loading')
  const start = game.positionOf()
  await arrange(game, { litter: ['melon', [-3, 0, 0]] })
  await player.walkTo('rebuild_button')
  await game.aim('rebuild_button')

  await game.mouse.click()
  await game.tickUntil(() => !loading.hidden)
  const began = game.time
  await game.keyboard.press('KeyW', { hold: '0.8s' })
  expect(loading.hidden).toBe(false)
  expect(game.document.querySelector('#progress').value).toBeGreaterThan(0.3)

  await player.settle()
  await game.tick()
  expect(game.time - began).toBeGreaterThan(1)
  expect(loading.hidden).toBe(true)
  expect(eventsOf(game, 'rebuilt').at(-1).t).toBeGreaterThan(began)
  expect(happened({ type: 'press', objectId: 'rebuild_button' })).toBe(true)
  expect(game.scene.getObjectByName('litter')).toBeUndefined()
  expect(game.positionOf().distanceTo(start)).toBeLessThan(0.05)
})

test("goTo takes the player to a place by the room's own hook, and play carries on from there", async () => {
  const { game, player, happened } = await enterRoom()
  expect(game.distanceTo('garden_mark')).toBeGreaterThan(10)
  await game.goTo('firing_mark')
  expect(game.positionOf().setY(0).distanceTo(game.positionOf('firing_mark'))).toBeLessThan(0.05)

  await player.use('lit_panel', { with: 'pistol', reach: Infinity })
  expect(happened({ type: 'panel_hit' })).toBe(true)
})
