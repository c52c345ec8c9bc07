import { test } from 'vitest'
import { arrive, enter } from '../synthetic/platforms/course.ts'
import { randomCourse } from '../synthetic/platforms/random.ts'

// PLATFORM_SEEDS=1-500 plays more courses. A few in a hundred cost a fall, mostly to a body that cannot steer in the air.
const [first, last = first] = (process.env.PLATFORM_SEEDS ?? '48-62').split('-').map(Number)
const seeds = Array.from({ length: last - first + 1 }, (_, i) => first + i)

test.for(seeds)('random course %i is won without a fall', async (seed) => {
  const { rules, level, fps } = randomCourse(seed)
  await arrive(await enter(level, { ...rules, definition: { fps } }))
})
