import type { TestProject } from 'vitest/node'
import type { Launch } from '../sweep/repeat.ts'
import type { Shard } from './shard-share.ts'

/** What the plugin tells a project's workers. */
export interface Provided {
  launch: Launch
  /** When runs rather than files are shared out. */
  shard: Shard
  /** Under `--no-isolate`: the test files that import the package. */
  gameTests: string[]
}

export const keyOf = (name: keyof Provided): string => `vitest-playthrough:${name}`

export function provide<Name extends keyof Provided>(
  project: TestProject,
  name: Name,
  value: Provided[Name] | undefined,
): void {
  project.provide(keyOf(name) as never, value as never)
}
