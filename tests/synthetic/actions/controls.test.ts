import { expect, test } from 'vitest'
import { bootPage } from './page.ts'

const WASD = { forward: 'KeyW', left: 'KeyA', right: 'KeyD' }

test.for([
  [{ look: 'pointerlock' }, /`controls.look` must be .* Did you mean "pointer-lock"\?/],
  [{ look: 'turn' }, /needs `turnLeft` and `turnRight`/],
  [{ verb: {} }, /`controls` has no `verb`. Did you mean "verbs"\?/],
  [{ move: 'wasd' }, /`controls.move` must be 'click', an object of keys, or \{ stick \}/],
  [{ move: { ...WASD, forward: 'w' } }, /`controls.move.forward`, 'w' is not a key .* 'KeyW'/],
  [{ move: { forward: 'KeyW', turnLeft: 'KeyA' } }, /`controls.move` needs `turnRight`/],
  [{ walk: { radius: -1 } }, /`controls.walk.radius` must be a length of 0 or more, not -1/],
  [{ verbs: { use: { reach: 2 } } }, /`controls.verbs.use` needs `input`/],
  [{ verbs: { use: { input: 'KeyE', hold: 2 } } }, /`controls.verbs.use.hold`, 2 is not a span/],
  [{ verbs: { use: { input: 'KeyE', reach: NaN } } }, /`controls.verbs.use.reach` must be a distance/],
  [{ inventory: { keys: { axe: '1' } } }, /`controls.inventory.keys.axe`, '1' is not a key .* 'Digit1'/],
  [{ inventory: { slot: '.slot' } }, /`controls.inventory.slot` must be a function/],
  [{ answer: '.option' }, /`controls.answer` must be a function/],
] as const)('refuses the controls %j at boot', async ([controls, message]) => {
  await expect(bootPage('', { controls: controls as never })).rejects.toThrow(message)
})
