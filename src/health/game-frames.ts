import type { Run } from '../drivers/run.ts'
import { framesOf, usersFrames } from '../drivers/stack.ts'

const MOST = 4

/** The innermost frames of a stack that are in the game, by the paths and lines of its source. */
export function gameFramesOf({ page }: Run, stack: unknown): string[] {
  if (typeof stack !== 'string') return []
  return usersFrames(framesOf(page.locateStack(stack))).slice(0, MOST)
}
