import type { GameDefinition } from '../../drivers/game.ts'
import type { Variant } from '../host.ts'
import { findBuilds } from './builds.ts'
import { checkDefinition } from '../definition.ts'
import { parseRates, parseSeeds } from '../lists.ts'

/** Every build, seed and frame rate that the definition and the environment ask for. */
export function variantsOf(definition: GameDefinition<any>, root: string): Variant[] {
  checkDefinition(definition)
  const { PLAYTHROUGH_SEED: seedList, PLAYTHROUGH_FPS: rateList } = process.env
  const seeds = seedList ? parseSeeds(seedList, 'PLAYTHROUGH_SEED') : [String(definition.seed ?? 1)]
  const rates = rateList ? parseRates(rateList, 'PLAYTHROUGH_FPS') : [definition.fps ?? 60]
  const builds = definition.content ? findBuilds(definition, root) : [undefined]
  return builds.flatMap((build) => seeds.flatMap((seed) => rates.map((fps) => ({ seed, fps, build }))))
}
