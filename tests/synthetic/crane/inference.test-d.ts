// Checked by tsc, and never run.
import { expectTypeOf } from 'vitest'
import { boot } from 'vitest-playthrough'
import { createEngine } from '../../../examples/crane/src/engine.ts'
import type { Crate, Place } from '../../../examples/crane/src/rules.ts'
import { crane } from '../../../playthroughs/crane.game.ts'

// createEngine infers both types from what initialize returns.
const counter = createEngine({
  initialize: async () => [{ count: 0 }, { doubled: (state: { count: number }) => state.count * 2 }],
  update: (state) => ({ count: state.count + 1 }),
  draw() {},
})
expectTypeOf(counter.state).toEqualTypeOf<{ count: number }>()
expectTypeOf(counter.debug.doubled).returns.toEqualTypeOf<number>()
// @ts-expect-error A transition returns a state.
counter.apply((state) => state.count)

const bare = createEngine({ initialize: () => [{ count: 0 }, null], update: (state) => state, draw() {} })
expectTypeOf(bare.debug).toEqualTypeOf<null>()

// @ts-expect-error A state alone is not the pair.
createEngine({ initialize: () => ({ count: 0 }), update: (state) => state, draw() {} })

// game.pose and game.read drop the state argument, and keep the rest.
const { game } = await boot(crane)
expectTypeOf(game.pose.stow).toEqualTypeOf<(crate: Crate, place: Place) => void>()
expectTypeOf(game.read.whereIs).toEqualTypeOf<(crate: Crate) => Place | 'hook'>()
expectTypeOf(game.read.progress).toEqualTypeOf<() => number>()
expectTypeOf<keyof typeof game.pose>().toEqualTypeOf<'park' | 'stow' | 'hoist'>()
// @ts-expect-error There is no such place.
game.pose.park('moon')
// @ts-expect-error There is no such reading.
game.read.score()

const withoutSurface = await boot({ start: () => bare })
// @ts-expect-error A game with no surface has no poses.
withoutSurface.game.pose.park('quay')
