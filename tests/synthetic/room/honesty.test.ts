// The room holds a player to its rules, so that a playthrough which passes has had to keep them.
import { describe, expect, test } from 'vitest'
import english from '../../../examples/room/lang/en.json'
import portuguese from '../../../examples/room/lang/pt-BR.json'
import { enterRoom, eventsOf } from './enter.ts'

describe.for([30, 144])('at %i fps', (fps) => {
  test('the player walks at 3.4 m/s, and jumps as high', async () => {
    const { game } = await enterRoom({ fps })
    const start = game.positionOf()
    await game.keyboard.press('KeyW', { hold: '1s' })
    expect(game.positionOf().distanceTo(start)).toBeCloseTo(3.4, 1)

    await game.keyboard.press('Space', { hold: '0.4s' })
    expect(game.positionOf().y - start.y).toBeCloseTo(0.73, 1)
    await game.tick('0.5s')
    expect(game.positionOf().y).toBeCloseTo(start.y, 1)
  })
})

test('a tool answers only after its draw time', async () => {
  const { game, happened } = await enterRoom()
  await game.aim('lit_panel')
  await game.keyboard.press('Digit5')
  await game.mouse.click()
  await game.tick('0.5s')
  expect(happened({ type: 'hit' })).toBe(false)
  await game.mouse.click()
  await game.tick()
  expect(happened({ type: 'panel_hit' })).toBe(true)
})

test('the wheel steps through the tools, past the key that is not yet found', async () => {
  const { game } = await enterRoom()
  for (const notch of [100, -100, -100]) {
    game.mouse.wheel(notch)
    await game.tick('0.5s')
  }
  expect(eventsOf(game, 'equip').map(({ itemId }) => itemId)).toEqual(['fists', 'hand', 'grenade'])
})

test('a kick meets what is there at the moment of impact, not at the press', async () => {
  const { game, player, happened } = await enterRoom()
  await player.walkTo('crate_2', { reach: 0.8 })
  await game.aim('crate_2')
  await game.keyboard.press('KeyK')
  game.mouse.moveBy(0, -500)
  await player.settle()
  expect(happened({ type: 'hit' })).toBe(false)

  await player.kick('crate_2')
  expect(happened({ type: 'break', objectId: 'crate_2' })).toBe(true)
})

test('nothing is grabbed from out of reach', async () => {
  const { game, happened } = await enterRoom()
  await game.goTo('push_mark')
  await game.aim('bucket')
  await game.keyboard.press('KeyE')
  expect(happened({ type: 'grab' })).toBe(false)

  await game.keyboard.press('KeyW', { hold: '0.5s' })
  await game.aim('bucket')
  await game.keyboard.press('KeyE')
  expect(happened({ type: 'grab', objectId: 'bucket' })).toBe(true)
})

test('the seed moves the fire', async () => {
  const places = new Set()
  for (const seed of [1, 2, 3, 4]) {
    const { game } = await enterRoom({ seed })
    places.add(game.positionOf('fire').toArray().join())
    await game.close()
  }
  expect(places.size).toBeGreaterThan(1)
})

test.for([
  ['en-US', english],
  ['pt-BR', portuguese],
  ['de-DE', english],
])('the HUD speaks the right language to %s', async ([locale, words]) => {
  const { game, player } = await enterRoom({ locale })
  await player.grab('bucket')
  await game.tick()
  expect(game.text('#held')).toBe(words.names.bucket)
  expect(game.text('#log')).toBe(words.events.grab.replace('{name}', words.names.bucket))
})

test('both language files have the same phrases', () => {
  const keys = (words) => Object.entries(words).map(([key, value]) => (typeof value === 'string' ? key : keys(value)))
  expect(keys(portuguese)).toEqual(keys(english))
})
