import { availableParallelism } from 'node:os'
import type { Vitest } from 'vitest/node'
import { isOurs } from './projects.ts'

/** Vitest leaves a core to its main process, which has little to do while games play. On a small machine that is half. */
export function useEveryCore({ config, projects }: Vitest): void {
  if (!config.watch && projects.every(isOurs)) config.maxWorkers ||= availableParallelism()
}
