import { expect, test } from 'vitest'
import { collectBeats } from '../../../src/beats/script.ts'
import { playScript } from './play.ts'
import { shed } from '../drivers/shed.ts'

const ring = ({ game }) => game.keyboard.press('KeyB')
const rings = ({ game }) => game.handle.rings

/** The results of the beats, up to the first that fails. */
const play = async (script) => (await playScript(shed(), script)).results

test('achieves is waited for after the body, with what before took', async () => {
  const results = await play(({ beat }) => {
    beat('first', ring)
    beat('second', { before: rings, achieves: (now, earlier) => rings(now) === earlier + 1 }, ({ game }) => {
      setTimeout(() => game.keyboard.down('KeyB'), 1000)
    })
  })
  expect(results.map(({ state }) => state)).toEqual(['passed', 'passed'])
  expect(results[1].to - results[1].from).toBeCloseTo(61 / 60)
})

test('happened begins again with each beat', async () => {
  const seen = []
  await play(({ beat }) => {
    beat('first', ring)
    beat('second', ({ happened }) =>
      seen.push(happened({ type: 'ring' }), happened({ type: 'ring' }, { since: 'boot' })),
    )
  })
  expect(seen).toEqual([false, true])
})

test("the script's always guards the beats below it, on every tick", async () => {
  const results = await play(({ beat, always }) => {
    beat('above', ({ game }) => game.tick(10))
    always('avoids ticks 5 and 15', ({ game }) => game.frame % 10 !== 5)
    beat('below', ({ game }) => game.tick(10))
  })
  expect(results.map(({ state }) => state)).toEqual(['passed', 'failed'])
  expect(results[1].failure.message).toMatch(/always "avoids ticks 5 and 15" does not hold[^]*tick 15/)
})

const swallow = () => {}

test.for([
  ['requires is false', { requires: () => false }, ring, '`requires` does not hold'],
  ['always is false at the start', { always: () => false }, () => {}, '`always` does not hold'],
  [
    'always is false only at the end',
    { always: (now) => rings(now) === 0 },
    ({ game }) => game.handle.rings++,
    '`always`',
  ],
  ['a broken guard is caught', { always: (now) => rings(now) === 0 }, (now) => ring(now).catch(swallow), '`always`'],
  ["the beat's cap is caught", { cap: '1s' }, ({ game }) => game.tick('2s').catch(swallow), 'its cap of 1 s'],
  ["a wait's cap is caught", {}, ({ game }) => game.tickUntil(() => false, { cap: '1s' }).catch(swallow), 'its cap'],
  ['a guard throws', { requires: ({ game }) => game.text('#nope') === '' }, ring, '`requires` threw: No element'],
  ['a guard ticks', { requires: ({ game }) => Boolean(game.tick().catch(swallow)) }, ring, 'may not tick'],
  ['a guard sends input', { requires: ({ game }) => !game.keyboard.down('KeyB') }, ring, 'may not tick'],
  ['a guard takes a shortcut', { requires: ({ game }) => game.shortcut('win', () => true) }, ring, 'may not tick'],
  ['before is async', { before: async () => 1 }, ring, '`before` returned a promise'],
  ['the cap is no span', { cap: 5 }, ring, 'not a span'],
  ['a check fails', {}, ({ check }) => check('the bell is brass', false), 'the bell is brass'],
  ['a check is given no boolean', {}, ({ check }) => check('rang', 1), 'takes a boolean'],
  ['a tick is not awaited', {}, ({ game }) => void game.tick(1), 'game.tick was still going'],
  ['a failed call is not awaited', {}, ({ game }) => void game.tick(-1), 'await'],
  ['the game rejects after the last tick', {}, () => void Promise.reject(new Error('late')), 'late'],
  ['the body returns false', {}, async ({ game }) => game.text('#rings') === '1', 'returned false'],
  ['the body throws a string', {}, () => Promise.reject('no'), '"no" was thrown'],
  [
    "the game's error is caught",
    {},
    async ({ game }) => {
      game.handle.update = () => undefined.spin()
      await game.tick().catch(swallow)
    },
    'spin',
  ],
])('a beat fails when %s', async ([, guards, body, message]) => {
  const [result] = await play(({ beat }) => beat('it', guards, body))
  expect(result.failure?.reason).toContain(message)
})

test('a beat is marked with each way that it went past the input path', async () => {
  const results = await play(({ beat }) => {
    beat('honest', ring)
    beat('arranged', ({ game }) => game.shortcut('ring twice', () => (game.handle.rings += 2)))
  })
  expect(results.map(({ bypasses }) => bypasses)).toEqual([[], ['shortcut']])
})

test.for([
  [async ({ beat }) => beat('a', ring), 'async script'],
  [({ beat }) => beat('a', { acheives: () => true }, ring), 'Did you mean "achieves"?'],
  [({ beat }) => beat('a', { achieves: undefined }, ring), '`achieves` as undefined'],
  [({ beat }) => beat('a', { always: undefined }, ring), '`always` as undefined'],
  [({ beat }) => beat('a', { requires: true }, ring), 'not as a function'],
  [({ beat }) => beat('a', { achieves: () => true }), 'with no function'],
  [({ beat }) => beat('', ring), 'not empty'],
  [({ beat, always }) => [beat('a', ring), always('late', () => true)], 'guards nothing'],
])('script %# is refused: %s', ([script, message]) => {
  expect(() => collectBeats('test', script)).toThrow(message)
})

test('a beat declared inside a beat fails it', async () => {
  const [result] = await play(({ beat }) => beat('outer', () => beat('inner', ring)))
  expect(result.failure?.reason).toContain('after its script has returned')
})

test('a guard that fails says what it read', async () => {
  const achieves = ({ game, happened }) =>
    game.text('#rings') === '2' || happened({ type: 'echo' }) || game.positionOf().x > 1
  const [result] = await play(({ beat }) => beat('it', { achieves, cap: '1s' }, ring))
  expect(result.failure.reason.split('\n').slice(1)).toEqual([
    '  saw game.text("#rings") give "1"',
    "  saw happened({ type: 'echo' }) give false",
    '  saw game.positionOf() give (0, 0, 0)',
  ])
})

test('a failure keeps the last actions, folds what is said again and again, and says what changed on the page', async () => {
  const [, result] = await play(({ beat }) => {
    beat('earlier', ring)
    beat('it', { achieves: () => false, cap: '2s' }, async ({ game, player }) => {
      await player.settle()
      await game.keyboard.press('KeyB')
      game.handle.update = () => game.handle.emit({ type: game.frame % 2 ? 'step' : `gust ${game.frame}` })
    })
  })
  const lines = result.failure.message.split('\n')
  expect(lines.filter((line) => / s {2}action/.test(line))).toEqual([expect.stringContaining('settle')])
  expect(lines.filter((line) => line.includes('step'))).toEqual([expect.stringMatching(/step {2}×\d\d$/)])
  expect(lines).toContain('  #rings went from "1" to "2"')
  expect(lines.length).toBeLessThan(12)
})
