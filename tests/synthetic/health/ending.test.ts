import { describe, expect, test } from 'vitest'
import { failureOf, playScript } from '../beats/play.ts'
import { pressB, walk, yard } from './yard.ts'

const ringing = (more = {}) =>
  yard({ onB: (world) => world.say('rung'), controls: { verbs: { ring: 'KeyB', shout: 'KeyN' } }, ...more })
const isRung = ({ game }) => game.text('#hud') === 'rung'
const ring = ({ player }) => player.act('ring')

describe('after the last beat', () => {
  const throwsAfter = (delay) => yard({ onB: () => setTimeout(() => undefined.roll(), delay) })

  test('the game runs on for 2 s, and what it throws then fails that beat', async () => {
    expect((await failureOf(throwsAfter(1900), pressB)).reason).toMatch(/^after the last beat: The game threw.*roll/)
    expect(await failureOf(throwsAfter(2100), pressB)).toBeUndefined()
  })

  test("the user's guards and cap do not hold, no key is held, and the beat's time is its own", async () => {
    let world
    const { results, failure, endedAt } = await playScript(
      yard({ setUp: (made) => (world = made) }),
      ({ beat, always }) => {
        always('is early', ({ game }) => game.time < 1)
        beat('sets off', { cap: '1s' }, ({ game }) => game.keyboard.down('KeyW') ?? game.tick('500ms'))
      },
    )
    expect(failure).toBeUndefined()
    expect(endedAt - results[0].to).toBeCloseTo(2)
    expect(world.feet.z).toBeCloseTo(-2, 0)
  })

  test('the game may leave for another site, or have been closed', async () => {
    const leaves = yard({ onB: () => setTimeout(() => (location.href = 'https://example.com/thanks'), 500) })
    expect(await failureOf(leaves, pressB)).toBeUndefined()
    expect(await failureOf(yard(), ({ game }) => game.close())).toBeUndefined()
  })
})

describe('the last verb', () => {
  const then = (first, second) => (play) => first(play).then(() => second(play))

  test.for([
    ['an `achieves`', ring, { achieves: isRung }],
    ['an `expect`', then(ring, (play) => expect(isRung(play)).toBe(true))],
    ['a `check`', then(ring, (play) => play.check('rung', isRung(play)))],
    ['a `tickUntil`', then(ring, (play) => play.game.tickUntil(() => isRung(play)))],
    ['its `until`', (play) => play.player.act('ring', undefined, { until: () => isRung(play) })],
    ["a walk's `until`", then(ring, (play) => play.player.walkTo('post', { until: () => isRung(play) }))],
  ])('is proved by %s', async ([, body, guards]) => {
    const { results, failure } = await playScript(ringing(), ({ beat }) => beat('rings', guards ?? {}, body))
    expect(failure).toBeUndefined()
    expect(results[0].unproved).toBeUndefined()
  })

  test.for([
    ['nothing', ring],
    ['a walk', then(ring, walk)],
    ["a walk's `until` that never held", then(ring, ({ player }) => player.walkTo('post', { until: () => false }))],
    ['an `expect` before it', then(async () => expect(1).toBe(1), ring)],
    ['an `expect` in a guard during it', ring, { requires: () => expect(1).toBe(1) && true }],
    ['a `click`', ({ player }) => player.click('canvas')],
    ['a throw from which nothing flew', ({ player }) => player.throw({ at: 'post' })],
  ])('is not proved by %s', async ([, body, guards]) => {
    const failure = await failureOf(ringing(), body, guards)
    expect(failure).toMatchObject({ kind: 'nothing-proved', reason: expect.stringContaining('`achieves`') })
  })

  test('may be proved by a later beat, and a walk or a raw key needs no proof', async () => {
    const { results, failure } = await playScript(ringing(), ({ beat }) => {
      beat('rings', ring)
      beat('has rung', (play) => play.check('rung', isRung(play)))
      beat('walks', walk)
      beat('presses', pressB)
    })
    expect(failure).toBeUndefined()
    expect(results.map(({ unproved }) => unproved)).toEqual([true, undefined, undefined, undefined])
  })

  test('that proved nothing is a suspect when a later beat fails', async () => {
    const { failure } = await playScript(ringing(), ({ beat }) => {
      beat('shouts', ({ player }) => player.act('shout'))
      beat('walks', walk)
      beat('has rung', { requires: isRung }, () => {})
    })
    expect(failure.message.match(/suspect: .*/g)).toEqual(['suspect: "shouts" gave input, and proved nothing'])
  })
})
