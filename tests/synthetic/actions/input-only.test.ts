import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import type { Controls, Player } from 'vitest-playthrough'
import { bootRange, type Settings } from '../aim/range.ts'

/** Each action once. */
const actions = (options: { reach: number }): Record<string, (player: Player) => Promise<void>> => ({
  walkTo: (player) => player.walkTo('crate'),
  headFor: (player) => player.headFor('crate'),
  flyTo: (player) => player.flyTo('crate'),
  use: (player) => player.use('crate', { with: 'axe', ...options }),
  grab: (player) => player.grab('crate', options),
  drop: (player) => player.drop(),
  throw: (player) => player.throw({ at: 'crate', ...options }),
  pour: (player) => player.pour({ into: 'crate', ...options }),
  kick: (player) => player.kick('crate', options),
  equip: (player) => player.equip('axe'),
  talkTo: (player) => player.talkTo('crate', options),
  give: (player) => player.give('axe', { to: 'crate', ...options }),
  answer: (player) => player.answer('yes', { cap: '1s' }),
  act: (player) => player.act('wave'),
  react: (player) => {
    let ticks = 0
    return player.react(() => ['KeyW'], { until: () => ticks++ > 2 })
  },
  click: (player) => player.click('button'),
  drag: (player) => player.drag('crate', { to: [2, 0, -5] }),
  settle: (player) => player.settle(),
})

test('every action of the player is tried here', async () => {
  const { player } = await bootRange({})
  expect(Object.keys(actions({ reach: 1 })).sort()).toEqual(Object.keys(player).sort())
})

test.for<[Settings, Controls?]>([
  [{}],
  [{ look: 'drag', camera: 'orbit' }],
  [{ look: 'turn', camera: 'orbit' }],
  [{ look: 'cursor', camera: 'above' }],
  [{ look: 'cursor', camera: 'above' }, { move: 'click' }],
  [{}, { move: { forward: 'KeyW', back: 'KeyS', left: 'KeyA', right: 'KeyD', up: 'KeyR', down: 'KeyF' } }],
])('no action changes a game that has no listeners: %j', async ([settings, moving]) => {
  const controls = {
    verbs: { wave: 'KeyQ' },
    inventory: { keys: { axe: 'Digit1' } },
    answer: () => 'button',
    ...moving,
  }
  const boxes: Settings['boxes'] = {
    crate: [
      [1, 1, 1],
      [0, 0.5, -5],
    ],
  }
  const { game, player } = await bootRange({ ...settings, boxes, deaf: true, fps: 30 }, { controls })
  game.document.body.insertAdjacentHTML('beforeend', '<button style="position: fixed; top: 0">Yes</button>')
  let sent = 0
  for (const type of ['keydown', 'mousedown']) game.window.addEventListener(type, () => sent++)
  await game.tick(2)
  // Every field of every object, down to cached bounds and stale matrices.
  const state = () => [
    game.hash(),
    inspect(game.scene, { depth: 8, maxArrayLength: null }),
    game.document.body.innerHTML,
  ]
  const before = state()
  const flies = typeof moving?.move === 'object'

  for (const reach of [Infinity, 1]) {
    for (const [name, action] of Object.entries(actions({ reach }))) {
      const sentBefore = sent
      // Most of them fail, since the game does not answer.
      await action(player).catch(() => {})
      expect(sent > sentBefore, `${name} sent input`).toBe(name !== 'settle' && name !== (flies ? 'headFor' : 'flyTo'))
      expect(state(), name).toEqual(before)
    }
  }
})
