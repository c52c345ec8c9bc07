import { test } from 'vitest'
import { expectOutcomesOfChromium } from '../synthetic/gl/outcomes.ts'

test.for(['r113', 'r137', 'r160'])('each program has the outcome that it has in Chromium, in %s', (three) =>
  expectOutcomesOfChromium(three),
)
