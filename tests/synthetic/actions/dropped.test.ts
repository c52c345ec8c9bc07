import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'

test('what is taken from a height and let go by a raw key is not carried, though it lies near', async () => {
  const { game, player } = await boot({
    page: 'tests/explore/farm/index.html',
    controls: { verbs: { grab: { input: 'KeyE', reach: 1.5 } } },
  })
  await player.click('#menu')
  await player.grab('key')
  await game.keyboard.press('KeyE')
  expect(game.text('#hand')).toBe('empty')
  await expect(player.use('gate', { with: 'key' })).rejects.toThrow('"key" is not carried')
})
