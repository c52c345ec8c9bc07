import { expect, test } from 'vitest'
import { auditMatrix } from 'vitest-playthrough/audits'

const axes = { kind: ['door', 'arch', 'well'], level: [1, 2] }
const outcomes = { 'arch 1': 'painted', 'arch 2': 'painted', 'well 2': 'missing' }
const classify = async ({ kind, level }) => outcomes[`${kind} ${level}`] ?? 'piece'
const arches = { where: { kind: 'arch' }, is: 'painted', reason: 'model the arch' }
const audit = (options) => auditMatrix({ axes, classify, expected: 'piece', ...options })

test('classifies every cell, and prints them', async () => {
  const { problems, cells, table } = await audit({ known: [arches] })
  expect(problems).toEqual(['kind=well, level=2: missing, not piece'])
  expect(cells).toHaveLength(6)
  expect(cells.slice(1, 3)).toEqual([
    { cell: { kind: 'door', level: 2 }, is: 'piece' },
    { cell: { kind: 'arch', level: 1 }, is: 'painted', reason: 'model the arch' },
  ])
  expect(table.split('\n')).toEqual([
    'kind  level=1      level=2',
    'door  piece        piece',
    'arch  painted [1]  painted [1]',
    'well  piece        missing !',
    '',
    '3 piece, 2 known, 1 unexpected',
    '[1] model the arch',
  ])
})

test('a known entry excuses only its own outcome, and must still match', async () => {
  const { problems } = await audit({
    known: [
      arches,
      { where: { kind: 'well', level: 2 }, is: 'painted', reason: 'dig it' },
      { where: { kind: 'door' }, is: 'piece', reason: 'done' },
      { where: { kind: 'moat' }, is: 'missing', reason: 'flood it' },
    ],
  })
  expect(problems).toEqual([
    'kind=well, level=2: missing, not piece',
    'known entry kind=well, level=2 (painted: dig it) no longer matches: it is now missing',
    'known entry kind=door (piece: done) no longer matches: it is now piece',
    'known entry kind=moat (missing: flood it) no longer matches: the axes have no such cell',
  ])
})

test('names each value that the game has and no axis lists, once', async () => {
  const { problems } = await audit({
    classify: () => 'piece',
    found: { level: new Set([1, 3]).values(), kind: ['moat', 'moat'] },
  })
  expect(problems).toEqual([
    'level=3: the game has it, but the axis does not list it',
    'kind=moat: the game has it, but the axis does not list it',
  ])
})

test("a game's text cannot reach the terminal as a command", async () => {
  const { problems, table } = await audit({ axes: { kind: ['a\u001b[2J'] }, classify: () => 'two\nlines' })
  expect(problems).toEqual(['kind=a\\u001b[2J: two\\u000alines, not piece'])
  expect(table.split('\n')[1]).toBe('a\\u001b[2J  two\\u000alines !')
})

test.each([
  [{ axes: {} }, 'no axes'],
  [{ axes: { kind: [] } }, 'the axis "kind" has no values'],
  [{ axes: { kind: ['door', 'door'] } }, 'lists "door" twice'],
  [{ found: { theme: ['ice'] } }, '`found` names "theme", but the axes are kind, level'],
  [{ known: [{ ...arches, reason: ' ' }] }, '`known[0]` needs'],
  [{ expected: undefined }, 'a string as `expected`'],
  [{ classify: () => undefined }, 'gave undefined for kind=door, level=1'],
  [
    { classify: () => Promise.reject(new Error('no such file')) },
    'could not classify kind=door, level=1: no such file',
  ],
])('refuses %j', async (options, message) => {
  await expect(audit(options)).rejects.toThrow(message)
})
