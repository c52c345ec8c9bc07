import { createHash } from 'node:crypto'
import type { sha256 as portable } from '../../world/sha256.ts'

/** The build for Node has this in place of `world/sha256.ts`, which takes ten times as long over a large geometry. */
export const sha256: typeof portable = (data) => createHash('sha256').update(data).digest('hex')
