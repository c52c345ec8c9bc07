import type { Variant } from '../session/host.ts'

export interface Shard {
  /** From 1. */
  index: number
  count: number
  /** Every playthrough file of the run, in the same order on each shard. */
  files: string[]
}

/** This shard's share of a playthrough's runs. `earlier` counts the runs that its file has declared before them. */
export function shareOf(
  { index, count, files }: Shard,
  variants: Variant[],
  file: string,
  earlier: number,
): Set<Variant> {
  // A run's cost goes with its frame rate, so each rate is dealt round in turn. Files begin the deal at different shards.
  const dealt = variants.toSorted((a, b) => a.fps - b.fps)
  const first = files.indexOf(file) * variants.length + earlier
  return new Set(dealt.filter((_, turn) => (first + turn) % count === index - 1))
}
