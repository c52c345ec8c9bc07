import { defineGame } from 'vitest-playthrough'

type Main = typeof import('../examples/crane/src/main.ts')

export const crane = defineGame({
  page: 'examples/crane/index.html',
  handle: async (game) => (await game.import<Main>('examples/crane/src/main.ts')).engine,
  settled: (game) => game.read.isIdle(),
  body: 'hook',
  // The crane travels to whatever is clicked, so the verb needs no walk of its own.
  controls: { look: 'cursor', move: 'click', verbs: { use: { input: 'MouseLeft', reach: Infinity } } },
})
