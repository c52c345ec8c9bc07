import type { Run } from '../../drivers/run.ts'
import type { Study } from '../protocol.ts'
import { feetOf } from './features.ts'

/** In seconds. A body that leaps and rides may have to wait for a deck. */
const PATIENCE = { walking: 5, crossing: 15 }
/** In heights of the body. */
const FOOTPRINT = 0.5

/** Gives a test, for each tick of one walk, of whether the body has long come to no ground that is new to that walk. */
export function watchForStall(run: Run, study: Study): () => boolean {
  const trodden = new Set<string | undefined>()
  let last = run.time
  return () => {
    const footprint = feetOf(run, study)?.divideScalar(FOOTPRINT * study.body!.height)
    const key = footprint?.round().toArray().join()
    if (!trodden.has(key)) last = run.time
    trodden.add(key)
    return run.time - last > PATIENCE[study.crosses ? 'crossing' : 'walking']
  }
}
