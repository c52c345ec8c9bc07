import type { Reporter, TestSpecification, Vitest } from 'vitest/node'
import { mergeParts } from './merge.ts'
import { isOurs } from './projects.ts'
import { provide } from './provide.ts'
import { filesToMerge } from './vitest-internals.ts'

const isList = (value = '') => value.includes(',') || value.includes('..')

/**
 * Vitest shards by file. When seeds or frame rates are listed, or a disturbance is asked for, each shard gets every playthrough file instead, and plays
 * its share of the runs in it.
 */
export function shardByRun({ config }: Vitest): void {
  const { shard } = config
  const { PLAYTHROUGH_SEED: seeds, PLAYTHROUGH_FPS: rates, PLAYTHROUGH_DISTURB: disturbances } = process.env
  if (!shard || !(isList(seeds) || isList(rates) || disturbances)) return

  if (!config.passWithNoTests) {
    // Otherwise Vitest refuses more shards than files. A run that finds no file must still fail.
    config.passWithNoTests = true
    config.reporters.push({
      onTestRunStart(specifications) {
        if (specifications.length === 0) process.exitCode = 1
      },
    })
  }

  config.sequence.sequencer = class extends config.sequence.sequencer {
    constructor(vitest: Vitest) {
      super(vitest)
      const shardByFile = this.shard.bind(this)
      this.shard = async (specifications: TestSpecification[]) => {
        const ours = specifications.filter(({ project }) => isOurs(project))
        const theirs = specifications.filter(({ project }) => !isOurs(project))
        const files = ours.map(({ moduleId }) => moduleId).sort()
        for (const { project } of ours) provide(project, 'shard', { ...shard!, files })
        return [...(await shardByFile(theirs)), ...ours]
      }
    }
  }
}

/** Puts the parts of each playthrough file together again, after `--merge-reports` has read them and before it reports. */
export function mergeShards(): Reporter {
  return {
    onInit(vitest) {
      const files = filesToMerge(vitest)
      files?.splice(0, Infinity, ...mergeParts(files))
    },
  }
}
