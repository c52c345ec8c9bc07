import { expect, test } from 'vitest'
import { alteredRoom } from './altered-room.ts'

const CATALOGUE = 'export const CATALOGUE = {'
const MODELS = 'export const MODELS = {'

function newItem(id, material) {
  return [
    [
      'items/catalogue.js',
      CATALOGUE,
      `${CATALOGUE} ${id}: { material: '${material}', mass: 2, parts: ['lump'], clips: [] },`,
    ],
    ['items/models.js', MODELS, `${MODELS} ${id}: () => model({ lump: box([0.2, 0.2, 0.2], 0x888888) }),`],
  ]
}

test('the test table tries a new item with no test added, and fails a faulty one by name', async () => {
  const project = alteredRoom(
    [
      ...newItem('ingot', 'metal'),
      ...newItem('statue', 'marble'),
      ['items/models.js', 'cork:', 'stopper:'],
      ['items/models.js', "clip('flap'", "clip('flutter'"],
      // The log still says that it reacted, but nothing is seen to happen.
      [
        'items/reactions.js',
        '  REACTIONS[reaction](thing, blow)',
        "  if (thing.kind !== 'ball' || trial !== 'fire') REACTIONS[reaction](thing, blow)",
      ],
    ],
    ['tests/synthetic/room/enter.ts', 'tests/synthetic/room/test-table.test.ts'],
  )
  const { code, tests, output } = await project.vitest([
    '-t',
    '^(ingot|statue|bottle|book|ball) ',
    '--testTimeout=60000',
  ])
  const resultOf = (id) => tests.find(({ title }) => title.startsWith(`${id} `))

  expect(resultOf('ingot')?.status, output).toBe('passed')
  expect(resultOf('statue').message).toContain('statue reacts to at least one trial')
  expect(resultOf('bottle').message).toContain('bottle has the part "cork"')
  expect(resultOf('book').message).toContain('book has the clip "flap"')
  expect(resultOf('ball').message).toContain('ball answers "fire" with scorch')
  expect(code).toBe(1)
})
