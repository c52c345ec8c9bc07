import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { shed } from '../drivers/shed.ts'

test('it holds exactly what the policy returns, and lets go at the end', async () => {
  const { game, player } = await boot(shed())
  game.keyboard.down('KeyZ')
  await game.tick()
  const began = game.frame
  const events = []
  for (const type of ['keydown', 'keyup'])
    game.window.addEventListener(type, ({ code }) => events.push(`${game.frame - began} ${type} ${code}`))
  const script = [['KeyA'], ['KeyA', 'KeyD', 'KeyD'], [], ['KeyA']]
  await player.react(() => script.shift(), { until: () => script.length === 0 })
  expect(events).toEqual([
    '1 keyup KeyZ',
    '1 keydown KeyA',
    '2 keydown KeyD',
    '3 keyup KeyA',
    '3 keyup KeyD',
    '4 keydown KeyA',
    '5 keyup KeyA',
  ])
})

test('it takes no tick if `until` holds already', async () => {
  const { game, player } = await boot(shed())
  const { frame } = game
  await player.react(() => ['KeyB'], { until: () => true })
  expect([game.frame, game.text('#rings')]).toEqual([frame, '0'])
})

test('it says what is wrong with its arguments, and what it did until its cap', async () => {
  const { player } = await boot(shed())
  const never = { until: () => false }
  for (const [policy, options, message] of [
    [['KeyA'], never, 'its policy is a function'],
    [() => [], undefined, 'it needs an `until`'],
    [() => [], { until: true }, '`until` is a function, not true'],
    [() => 'KeyA', never, 'returns an array of inputs, or [] for none, not "KeyA"'],
    [() => {}, never, 'not undefined'],
    [async () => [], never, 'It must not be async'],
    [() => ['a'], never, "Did you mean 'KeyA'?"],
    [() => ['KeyA'], { ...never, cap: '1s' }, 'its cap: the policy asked for KeyA, and this never held: () => false'],
  ])
    await expect(player.react(policy, options)).rejects.toThrow(message)
})
