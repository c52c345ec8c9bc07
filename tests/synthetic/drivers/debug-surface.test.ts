import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'

const debug = { add: (state, n) => ({ count: state.count + n }), count: (state) => state.count }
const engineWith = (surface) => ({
  state: { count: 1 },
  debug: surface,
  apply(transition) {
    this.state = transition(this.state)
  },
})
const on = (handle) => boot({ start: () => handle, ready: () => true })

test('a pose goes through apply, and a reading is given the state', async () => {
  const { game } = await on(engineWith(debug))
  game.pose.add(2)
  expect(game.read.count()).toBe(3)
  expect(game.log.entries().map(({ text }) => text)).toEqual(['pose add'])
})

test('a reading taken for a pose leaves the state alone', async () => {
  const { game } = await on(engineWith(debug))
  expect(() => game.pose.count()).toThrow('Use game.read.count')
  expect(game.handle.state).toEqual({ count: 1 })
})

test.for([
  [undefined, 'add', 'has no handle'],
  [{}, 'add', 'is not an engine'],
  [engineWith(null), 'add', '`debug` is null'],
  [engineWith(debug), 'addd', 'Did you mean "add"?'],
  [engineWith(debug), 'toString', 'no such operation'],
])('on %j, %s fails by name', async ([handle, name, message]) => {
  const { game } = await on(handle)
  for (const driver of ['pose', 'read']) {
    expect(() => game[driver][name]()).toThrow(['game', driver, name as string].join('.'))
    expect(() => game[driver][name]()).toThrow(message)
  }
})
