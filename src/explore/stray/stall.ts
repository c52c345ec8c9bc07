import type { Run } from '../../drivers/run.ts'
import type { Study } from '../protocol.ts'
import { feetOf } from './features.ts'

/** In heights of the body. */
const FOOTPRINT = 0.5

/** The seconds for which a walk may get nowhere. A body that leaps and rides may have to wait for a deck. */
export const patienceOf = ({ crosses }: Study): number => (crosses ? 15 : 5)

/** Gives a function, to be called on each tick, that says for how many seconds the body has come to no new ground. */
export function watchForStall(run: Run, study: Study): () => number {
  const trodden = new Set<string | undefined>()
  let last = run.time
  return () => {
    const footprint = feetOf(run, study)?.divideScalar(FOOTPRINT * study.body!.height)
    const key = footprint?.round().toArray().join()
    if (!trodden.has(key)) last = run.time
    trodden.add(key)
    return run.time - last
  }
}
