import type { Reporter, TestSpecification, Vitest } from 'vitest/node'
import { SHARD, type Shard } from './shard-share.ts'
import { mergeParts } from './merge.ts'
import { isOurs } from './projects.ts'

/**
 * Vitest shards by file. When seeds or frame rates are listed, each shard gets every playthrough file instead, and plays
 * its share of the runs in it.
 */
export function shardByRun({ config }: Vitest): void {
  const { shard } = config
  if (!shard || ![process.env.PLAYTHROUGH_SEED, process.env.PLAYTHROUGH_FPS].some((list) => /,|\.\./.test(list ?? '')))
    return
  // Otherwise Vitest refuses more shards than files. The reporter still fails a run that finds no file.
  config.passWithNoTests = true
  config.sequence.sequencer = class extends config.sequence.sequencer {
    constructor(vitest: Vitest) {
      super(vitest)
      const byFile = this.shard.bind(this)
      this.shard = async (specifications: TestSpecification[]) => {
        const ours = specifications.filter(({ project }) => isOurs(project))
        const files = ours.map(({ moduleId }) => moduleId).sort()
        for (const { project } of ours)
          (project.provide as (key: string, value: Shard) => void)(SHARD, { ...shard!, files })
        return [...(await byFile(specifications.filter(({ project }) => !isOurs(project)))), ...ours]
      }
    }
  }
}

/** Puts the parts of each playthrough file together again, after `--merge-reports` has read them and before it reports. */
export function mergeShards(): Reporter {
  return {
    onInit({ state }) {
      const files = state.blobs?.files
      files?.splice(0, Infinity, ...mergeParts(files))
    },
  }
}
