import { describe, expect, test, vi } from 'vitest'
import { createEngine } from '../../../examples/crane/src/engine.ts'

const surface = { setCount: (state, count) => ({ ...state, count }) }

function counter(initialize = () => [{ count: 0, clicks: [] }, surface]) {
  const draw = vi.fn()
  const update = ({ count, clicks }, clicked) => ({ count: count + 1, clicks: clicked ? [...clicks, clicked] : clicks })
  return {
    engine: createEngine({ initialize, update, draw }),
    drawn: () => draw.mock.calls.map(([{ count }]) => count),
  }
}

test('initialize keeps the state and the debug surface, and draws', async () => {
  const { engine, drawn } = counter()
  await engine.initialize()
  expect(engine.state.count).toBe(0)
  expect(engine.debug).toBe(surface)
  expect(drawn()).toEqual([0])
})

test('[state, null] is a game with no surface', async () => {
  const { engine } = counter(() => [{ count: 4, clicks: [] }, null])
  await engine.initialize()
  engine.advance(1)
  expect(engine.debug).toBeNull()
  expect(engine.state.count).toBe(5)
})

test('apply replaces the state and draws it, without a step', async () => {
  const { engine, drawn } = counter()
  await engine.initialize()
  engine.apply((state) => engine.debug.setCount(state, 7))
  expect(engine.state.count).toBe(7)
  expect(drawn()).toEqual([0, 7])
})

test('advance runs that many steps and draws the last', async () => {
  const { engine, drawn } = counter()
  await engine.initialize()
  engine.advance(3)
  expect(drawn()).toEqual([0, 3])
})

test('a click waits for a step, and reaches only that one', async () => {
  const { engine } = counter()
  await engine.initialize()
  engine.click('ship')
  engine.advance(0)
  engine.advance(3)
  expect(engine.state.clicks).toEqual(['ship'])
})

test.each([-1, 1.5, NaN, Infinity])('advance refuses %s steps', async (steps) => {
  const { engine } = counter()
  await engine.initialize()
  expect(() => engine.advance(steps)).toThrow(`a whole number of steps, 0 or more, not ${steps}`)
})

test.each([
  [{ count: 0 }, 'a value of type object'],
  [{ length: 2, 0: {}, 1: null }, 'a value of type object'],
  ['ab', 'a value of type string'],
  [undefined, 'undefined'],
  [[{}], 'an array of 1'],
  [[{}, null, null], 'an array of 3'],
])('a return of %j rejects initialize, naming the pair', async (returned, described) => {
  const { engine } = counter(() => returned)
  await expect(engine.initialize()).rejects.toThrow(
    new RegExp(`the pair \\[state, debug\\].* It returned ${described}\\.`),
  )
  expect(() => engine.state).toThrow('before engine.initialize() resolved')
})

test('a second initialize is refused', async () => {
  const { engine } = counter()
  await engine.initialize()
  await expect(engine.initialize()).rejects.toThrow('called twice')
})

describe.each(
  Object.entries({
    state: (engine) => engine.state,
    debug: (engine) => engine.debug,
    apply: (engine) => engine.apply((state) => state),
    advance: (engine) => engine.advance(1),
  }),
)('%s', (member, use) => {
  test('throws until initialize has resolved, naming the order', async () => {
    const { engine } = counter(async () => [{ count: 0, clicks: [] }, surface])
    const order = `engine.${member} was used before engine.initialize() resolved`
    expect(() => use(engine)).toThrow(order)
    const pending = engine.initialize()
    expect(() => use(engine)).toThrow(order)
    await pending
    expect(() => use(engine)).not.toThrow()
  })
})
