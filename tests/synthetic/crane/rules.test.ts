import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createCrane } from '../../../examples/crane/src/game.ts'
import { CRATES, PLACES, START } from '../../../examples/crane/src/rules.ts'

const LONGEST_ORDER = 250

async function crane(clicks = []) {
  const engine = createCrane()
  await engine.initialize()
  for (const name of clicks) {
    engine.click(name)
    engine.advance(LONGEST_ORDER)
  }
  return engine
}

test('a crate is not set on a smaller one', async () => {
  const { state } = await crane(['small', 'ship', 'medium', 'ship'])
  expect(state).toMatchObject({ carried: 'medium', stacks: { ship: ['small'] }, phase: 'idle' })
})

test('a click on an empty place, or on scenery, gives no order', async () => {
  expect((await crane(['ship', 'gantry'])).state).toEqual(START)
})

test('hoist refuses what play could not do', async () => {
  const { state, debug } = await crane()
  expect(() => debug.hoist(state, 'large')).toThrow('The large crate is under another')
  expect(() => debug.hoist(debug.hoist(state, 'small'), 'medium')).toThrow('already carries the small crate')
})

test('wherever play ends, poses reach the same state and leave the one that they were given alone', async () => {
  const { debug } = await crane()
  const untouched = structuredClone(START)
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...PLACES), { maxLength: 30, size: 'max' }), async (clicks) => {
      const played = (await crane(clicks)).state
      let posed = START
      for (const crate of CRATES) {
        const place = debug.whereIs(played, crate)
        posed = debug.stow(posed, crate, place === 'hook' ? played.place : place)
      }
      posed = played.carried ? debug.hoist(posed, played.carried) : debug.park(posed, played.place)
      expect(posed).toEqual(played)
    }),
    { seed: 1, numRuns: 40 },
  )
  expect(START).toEqual(untouched)
})
