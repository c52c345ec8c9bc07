import { expect, test } from 'vitest'
import { warmthProject } from './warmth.ts'

const SEEDS = 3

test.for([
  { name: 'example', pages: 4, project: { copy: { examples: 'examples', playthroughs: 'playthroughs' } } },
  { name: 'small game', pages: 4, project: { dir: '.', copy: { '.': 'tests/games' } } },
])(
  'each $name has the same hashes in warm realms as in fresh ones',
  { timeout: 600_000 },
  async ({ pages, project }) => {
    const { warm, fresh } = await warmthProject(project).sweepBothWays(['--seeds', `1..${SEEDS}`])

    expect(warm.runs.filter(({ state, hash }) => state !== 'passed' || !hash)).toEqual([])
    expect(warm.runs).toEqual(fresh.runs)
    expect(new Set(warm.warmPages).size).toBe(pages)
    expect(warm.warmPages.length).toBeGreaterThanOrEqual((warm.runs.length * (SEEDS - 1)) / SEEDS)
    expect(fresh.warmPages).toEqual([])
  },
)
