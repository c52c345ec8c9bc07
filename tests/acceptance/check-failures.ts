import { expect } from 'vitest'
import expected from '../failures/expected.json' with { type: 'json' }

/** This one spins until the backstop ends it. `never-settles` costs nothing while it waits, so it keeps the default. */
const SPINS = 'endless-loop'
const WAITS = 'never-settles'

interface Project {
  write: (path: string, content: string) => void
  /** Runs Node in the project, and gives what it printed. */
  node: (args: string[], env: Record<string, string>) => Promise<string>
}

/** Runs `check.mjs` over every case, in lanes side by side, in a project that holds a copy of `tests/failures`. */
export async function checkFailures({ write, node }: Project): Promise<void> {
  const rest = Object.keys(expected).filter((name) => name !== SPINS && name !== WAITS)
  const lanes = [
    { names: [SPINS], env: { PLAYTHROUGH_BACKSTOP: '8' } },
    { names: [WAITS] },
    { names: rest.slice(0, rest.length / 2) },
    { names: rest.slice(rest.length / 2) },
  ]
  const said = await Promise.all(
    lanes.map(async ({ names, env = {} }, lane) => {
      write(`lane-${lane}.json`, JSON.stringify(Object.fromEntries(names.map((name) => [name, expected[name]]))))
      return (await node(['check.mjs', `lane-${lane}.json`], env)).trim()
    }),
  )
  expect(said).toEqual(lanes.map(({ names }) => `${names.length} of ${names.length} fail as they should`))
}
