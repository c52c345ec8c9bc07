// The explorer's two tasks, as a sweep's worker does them.

import { performance } from 'node:perf_hooks'
import { Recorder } from '../beats/trace/recorder.ts'
import { finishRecording } from '../beats/trace/recording.ts'
import type { Trace } from '../beats/trace/trace.ts'
import { toFailure } from '../drivers/failure.ts'
import { WarmRealm } from '../page/realm/warm.ts'
import { hostWith, nodeHost } from '../session/node/host.ts'
import { Session } from '../session/session.ts'
import { runHooks } from '../sweep/hooks.ts'
import { declaredIn, type Load } from '../sweep/play.ts'
import type { ErrandJob, Outcome, Tour, TourJob } from './protocol.ts'
import { Outing } from './stray/outing.ts'
import { Stage, type Around } from './stray/stage.ts'
import { studyOf, tourOf } from './stray/study.ts'

const warm = new WarmRealm()

async function onStage<T>(
  { playthrough, variant }: TourJob,
  { load, isFresh }: { load: Load; isFresh?: boolean },
  work: (stage: Stage, newSession: () => Session<unknown>) => Promise<T>,
): Promise<T> {
  const { definition, beats, hooks } = declaredIn(await load(), playthrough)
  const newSession = () => new Session(definition, variant, isFresh ? nodeHost : hostWith(warm))
  const around: Around = async (turn) => {
    const undo = await runHooks(hooks, 'beforeEach')
    return turn().finally(() => runHooks(hooks, 'afterEach', undo))
  }
  const stage = new Stage(newSession(), beats, around)
  const undoAll = await runHooks(hooks, 'beforeAll')
  try {
    return await work(stage, newSession)
  } finally {
    if (stage.fault || stage.deadEnd) warm.discard()
    await stage.session.close()
    await runHooks(hooks, 'afterAll', undoAll)
  }
}

export async function tour(job: TourJob, load: Load): Promise<Tour> {
  const study = await onStage(job, { load, isFresh: true }, studyOf)
  return onStage(job, { load, isFresh: true }, (stage) => tourOf(stage, study))
}

/** A walkthrough that has passed in a fresh realm can fail in a warm one only for the realm's sake. */
export async function errand(job: ErrandJob, load: Load): Promise<Outcome> {
  const { isFresh } = job.errand
  const outcome = await onStage(job, { load, isFresh }, (stage, newSession) => goOut(job, stage, newSession))
  if (!(outcome instanceof Error)) return outcome
  if (isFresh) throw new Error(`The walkthrough passed once and then failed, so it does not repeat: ${outcome.message}`)
  warm.distrust()
  return errand({ ...job, errand: { ...job.errand, isFresh: true } }, load)
}

async function goOut({ study, errand }: ErrandJob, stage: Stage, newSession: () => Session<unknown>) {
  let recorder: Recorder | undefined
  try {
    await stage.returnTo(errand.after, (run) => {
      if (errand.trace) recorder = new Recorder(run, { isThorough: false })
    })
  } catch (thrown) {
    return new Error(toFailure(thrown).reason)
  }
  const outcome = await new Outing(stage, study, errand).play()
  if (recorder) outcome.trace = await traceOf(stage, recorder, errand.trace!, newSession)
  return outcome
}

/** Its last turn is marked as failed. The explorer words the reason. */
async function traceOf(
  { session, results, fault }: Stage,
  recorder: Recorder,
  about: Pick<Trace, 'heading' | 'file'>,
  newSession: () => Session<unknown>,
): Promise<Trace> {
  const failure = { kind: fault?.facts.kind ?? 'finding', reason: '', message: '' }
  Object.assign(results.at(-1)!, { state: 'failed', failure })
  const startStopwatch = () => {
    const began = performance.now()
    return () => performance.now() - began
  }
  const recording = await finishRecording({ recorder, session, results }, { newSession, startStopwatch })
  const heading = { ...about.heading, beats: results.slice(1).map(({ name }) => name) }
  return { ...recording, ...about, heading, results }
}
