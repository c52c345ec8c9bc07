import { test } from 'vitest'
import { expectOutcomesOfChromium } from './outcomes.ts'

// tests/acceptance has the older versions of three.
test('each program has the outcome that it has in Chromium', () => expectOutcomesOfChromium('latest'))
