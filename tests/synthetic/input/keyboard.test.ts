import { expect, test } from 'vitest'
import { open } from './page.ts'

test.for([
  ['Spacebar', "'Space'"],
  [' ', "'Space'"],
  ['w', "'KeyW'"],
  ['keyw', "'KeyW'"],
  ['1', "'Digit1' or 'Numpad1'"],
  ['Shift', "'ShiftLeft' or 'ShiftRight'"],
  ['Esc', "'Escape'"],
  ['ArowUp', "'ArrowUp'"],
  ['MouseLeftt', "'MouseLeft'"],
])('%j is refused, and %s is offered', async ([input, offer]) => {
  const { game } = await open()
  expect(() => game.keyboard.down(input)).toThrow(`Did you mean ${offer}`)
})

test('a keyCode is refused', async () => {
  const { game } = await open()
  expect(() => game.keyboard.down(87 as never)).toThrow('87 is not a key')
})

test('a down and an up before one tick both arrive, and a key that is down does not go down again', async () => {
  const { game, hear } = await open()
  const heard = hear('keydown keyup', ({ type, code }) => `${type} ${code}`)
  game.keyboard.down('KeyW')
  game.keyboard.down('KeyW')
  game.keyboard.up('KeyW')
  game.keyboard.up('KeyS')
  expect(heard).toEqual([])
  await game.tick()
  expect(heard).toEqual(['keydown KeyW', 'keyup KeyW'])
})

test.for([20, 60, 144])('the last key held repeats 30 times a second after half a second, at %i fps', async (fps) => {
  const { game, hear } = await open('', { fps })
  const heard = hear('keydown', ({ code, repeat }) => repeat && code)
  for (const code of ['KeyA', 'KeyW', 'ShiftLeft']) game.keyboard.down(code)
  await game.tick('0.5s')
  expect(heard).toEqual([false, false, false])
  await game.tick({ ticks: fps + 1 })
  game.keyboard.up('KeyW')
  await game.tick('1s')
  expect(heard.slice(3)).toEqual(Array(31).fill('KeyW'))
})

test('Caps Lock changes letters alone, and Shift undoes it', async () => {
  const { game, hear } = await open()
  const heard = hear('keypress', (event) => [event.key, event.getModifierState('CapsLock')])
  for (const code of ['CapsLock', 'KeyA', 'Digit1']) await game.keyboard.press(code)
  game.keyboard.down('ShiftLeft')
  await game.keyboard.press('KeyA')
  expect(heard).toEqual([
    ['A', true],
    ['1', true],
    ['a', true],
  ])
})

test('the number pad has Num Lock on', async () => {
  const { game, hear } = await open()
  const heard = hear('keydown', ({ key, keyCode, location }) => [key, keyCode, location])
  for (const code of ['Numpad8', 'NumpadEnter']) await game.keyboard.press(code)
  expect(heard).toEqual([
    ['8', 104, 3],
    ['Enter', 13, 3],
  ])
})

test('microtasks run between the listeners of a key, but not between those of an event that the game sends', async () => {
  const { game, window } = await open()
  const order: string[] = []
  window.addEventListener('keydown', () => void Promise.resolve().then(() => order.push('microtask')))
  window.addEventListener('keydown', () => order.push('listener'))
  await game.keyboard.press('KeyW')
  window.dispatchEvent(new window.KeyboardEvent('keydown'))
  await game.tick()
  expect(order).toEqual(['microtask', 'listener', 'listener', 'microtask'])
})

test('a gesture is active for five seconds, and a modifier or Escape is none', async () => {
  const { game, window } = await open()
  const { userActivation } = window.navigator
  for (const code of ['ShiftLeft', 'Escape']) await game.keyboard.press(code)
  expect(userActivation.hasBeenActive).toBe(false)
  await game.keyboard.press('KeyW')
  await game.tick('4.9s')
  expect(userActivation.isActive).toBe(true)
  await game.tick('0.1s')
  expect(userActivation).toMatchObject({ hasBeenActive: true, isActive: false })
})
