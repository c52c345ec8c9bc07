import { expect, test } from 'vitest'
import { open } from './page.ts'

test('a pad connects once, at its first use, and what was polled does not change', async () => {
  const { game, window, hear } = await open()
  const heard = hear('gamepadconnected', ({ gamepad }) => [gamepad.index, gamepad.mapping, gamepad.buttons.length])
  expect(window.navigator.getGamepads()[0]).toBe(null)
  game.gamepad.stick('right', 0.5, -1)
  await game.tick()
  const first = window.navigator.getGamepads()[0]
  game.gamepad.button(7, 0.1)
  game.gamepad.stick('left', 1, 0)
  await game.tick()
  const second = window.navigator.getGamepads()[0]

  expect(heard).toEqual([[0, 'standard', 17]])
  expect([...first.axes]).toEqual([0, 0, 0.5, -1])
  expect([...second.axes]).toEqual([1, 0, 0.5, -1])
  expect(second.buttons[7]).toMatchObject({ pressed: false, touched: true, value: 0.1 })
  expect(second.timestamp).toBeGreaterThan(first.timestamp)
})

test('a tap within one tick is seen by a game that polls', async () => {
  const { game, window } = await open()
  const seen: boolean[] = []
  game.gamepad.button(0, 1)
  game.gamepad.button(0, 0)
  for (let tick = 0; tick < 2; tick++) {
    await game.tick()
    seen.push(window.navigator.getGamepads()[0].buttons[0].pressed)
  }
  expect(seen).toEqual([true, false])
})

test('what a standard pad cannot do is refused', async () => {
  const { gamepad } = (await open()).game
  expect(() => gamepad.button(17, 1)).toThrow('buttons 0 to 16, and no button 17')
  expect(() => gamepad.button(0, 2)).toThrow('from 0 to 1, not 2')
  expect(() => gamepad.stick('left', -1.5, 0)).toThrow('from -1 to 1, not -1.5')
  expect(() => gamepad.stick('middle' as never, 0, 0)).toThrow("not 'middle'")
})
