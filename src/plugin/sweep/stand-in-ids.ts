/** What the project's files get in place of these two packages. */
export const STAND_INS = { vitest: 'sweep:vitest', 'vitest-playthrough': 'sweep:playthrough' } as const
