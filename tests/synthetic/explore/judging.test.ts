import { expect, test } from 'vitest'
import { shrink } from '../../../src/explore/shrink.ts'
import { codeOf } from '../../../src/explore/steps.ts'
import { decode, encode } from '../../../src/explore/token.ts'
import { Walls } from '../../../src/explore/walls.ts'

test('a step is code that gives its arguments back, whatever a game calls its things', async () => {
  const args = ["it's \\ a\n`${trap}`\u2028\u001b[31m", { with: 3, nearest: [1, -2.5, 0] }]
  const code = codeOf(['use', ...args])
  expect(code).toMatch(/^[ -~]+$/)
  // oxlint-disable-next-line no-implied-eval
  const paste = new Function('player', `return (async () => ${code})()`)
  expect(await paste({ use: (...given) => given })).toEqual(args)
})

test('a walk that was given up is printed with a cap, so that it ends there when pasted', () => {
  expect(codeOf(['walkTo', [1, 0, 2], { reach: 0.3 }], { hasFailed: true, cap: 4.3167 })).toBe(
    "await player.walkTo([1, 0, 2], { reach: 0.3, cap: '4.32s' }).catch(() => {})",
  )
})

test('a repeat code is one bare word, and one that is cut short or names another call is refused', () => {
  const token = { kind: 'trapped', beat: 'ça "va" $HOME', steps: [['use', 'well']], ending: 'finish', seed: '1' }
  const code = encode(token)
  expect(code).toMatch(/^e1\.[\w-]+$/)
  expect(decode(code)).toEqual(token)
  expect(decode(code.slice(0, -9))).toBeUndefined()
  expect(decode(encode({ ...token, steps: [['constructor']] }))).toBeUndefined()
})

test('shrinking keeps the steps that matter, and starts from the beat that makes them fewest', async () => {
  const steps = ['a', 'grab', 'b', 'c', 'oil', 'd', 'burn', 'e'].map((name) => ['use', name])
  const shows = async (stray) =>
    (stray.after === 3 ? /oil.*burn/ : /grab.*oil.*burn/).test(stray.steps.map(([, name]) => name).join())
  expect(await shrink({ after: 1, steps }, 4, shows)).toEqual({ after: 3, steps: [steps[4], steps[6]] })
})

function wallsAfter(groups) {
  const walls = new Walls(1)
  let x = 0
  for (const [kind, count, isPassed, isWall = true] of groups) {
    for (let index = 0; index < count; index++) {
      const thing = { key: `${kind} ${++x}`, label: kind, kinds: [kind] }
      const contact = { thing, at: [3 * x, 0, 0], isPassed, isWall }
      walls.learn(0, {
        steps: [],
        tried: [],
        ...(isPassed ? { contacts: [], passage: contact } : { contacts: [contact] }),
      })
    }
  }
  return walls
}

test.for([
  [
    'one panel of a fence',
    [
      ['fence', 8, false],
      ['fence', 1, true],
    ],
    ['fence'],
  ],
  [
    'curtains among walls',
    [
      ['wall', 8, false],
      ['curtain', 3, true],
    ],
    [],
  ],
  [
    'bushes, two of which stand on an unseen boundary',
    [
      ['bush', 2, false, false],
      ['bush', 5, true, false],
    ],
    [],
  ],
  [
    'no collisions at all',
    [
      ['wall', 6, true],
      ['crate', 2, true, false],
    ],
    ['wall'],
  ],
])('what gives way is judged by its like: %s', ([, groups, labels]) => {
  const breaches = wallsAfter(groups).takeBreaches(true)
  expect(breaches.map(({ contact }) => contact.thing.label)).toEqual(labels)
})

test('more pushes are asked for at a kind of wall that has given way, until enough are known', () => {
  const undecidedAfter = (stops) => [
    ...wallsAfter([
      ['door', stops, false],
      ['door', 1, true],
      ['wall', 9, false],
    ]).undecided,
  ]
  expect(undecidedAfter(1)).toEqual(['door'])
  expect(undecidedAfter(5)).toEqual([])
})
