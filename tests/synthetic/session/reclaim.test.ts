import { getHeapStatistics } from 'node:v8'
import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'

const realms = () => getHeapStatistics().number_of_native_contexts
const before = realms()

// A test holds its games until it ends, so each boot is a test.
test.each(Array.from({ length: 60 }, (_, index) => index + 1))('closed games do not pile up (%i)', async () => {
  const { game } = await boot({ start() {}, ready: () => true })
  expect(realms() - before).toBeLessThan(24)
  expect(game.window.gc).toBeUndefined()
})
