// What Vitest itself costs, with no plugin and no game.
import { expect, test } from 'vitest'

test('Vitest has started', () => expect(process.env.VITEST).toBe('true'))
