import { Console } from 'node:console'
import { mkdirSync, writeFileSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { performance } from 'node:perf_hooks'
import { clearTimeout, setTimeout } from 'node:timers'
import type { RunnerTestCase, TestContext } from 'vitest'
import type { Attempt } from '../beats/attempt.ts'
import type { BeatResult, Meta, RunHeading } from '../beats/results.ts'
import type { Recorder } from '../beats/trace/recorder.ts'
import { finishRecording, NOTHING_RECORDED, type Recording } from '../beats/trace/recording.ts'
import type { TraceHost, TraceRenderer } from '../beats/trace/trace.ts'
import { toFailure } from '../drivers/failure.ts'
import { createPatches } from '../page/patches.ts'
import type { Launch } from '../sweep/repeat.ts'
import { oneLine, show } from '../text/wording.ts'
import { traceName } from './trace-settings.ts'
import { asIfRunning } from './vitest-internals.ts'

const NOTICE_MS = 5000

export interface Traced {
  launch: Launch
  heading: RunHeading
  /** See `traceName`. */
  namesakes: number
  results: BeatResult[]
  /** Ends the run, and gives what the trace needs of the game. `log` is NDJSON. */
  finish: (results: BeatResult[]) => Promise<{ recording: Recording; log: string }>
  /** The place of the beat's own failure among the test's errors, if it threw one. */
  ownError: number | undefined
  render: TraceRenderer
}

/** The name, less its ending, of each file that a run leaves. */
export function stemOf(
  { file }: RunnerTestCase,
  { launch, heading, namesakes }: Pick<Traced, 'launch' | 'heading' | 'namesakes'>,
): string {
  const path = relative(launch.root, file.filepath).replaceAll('\\', '/')
  return traceName(heading, { project: file.projectName, file: path, namesakes })
}

/** Writes the trace and the log of a run that has ended with this test, and attaches them. It never throws. */
export async function attachTrace({ task, annotate }: TestContext, traced: Traced): Promise<void> {
  const { launch, heading, render } = traced
  const fromRoot = (path: string) => relative(launch.root, path).replaceAll('\\', '/')
  const tell = (trace: Meta['trace']) => Object.assign(task.meta, { trace })
  const results = withVerdict(traced.results, task, traced.ownError).map((result) => {
    const { failure } = result
    return failure?.place ? { ...result, failure: { ...failure, place: fromRoot(failure.place) } } : result
  })
  // Vitest reports a test only when this returns. A long replay must not pass for a hang, or take the reason with it.
  const notice = setTimeout(() => announce(results.at(-1)!), NOTICE_MS)
  try {
    const { recording, log: lines } = await traced.finish(results)
    const file = fromRoot(task.file.filepath)
    const stem = join(launch.outputDir, stemOf(task, traced))
    const page = `${stem}.html`
    const log = `${stem}.ndjson`
    mkdirSync(launch.outputDir, { recursive: true })
    writeFileSync(log, lines)
    writeFileSync(page, await render({ ...recording, heading, file, results }))
    tell({ page: fromRoot(page), log: fromRoot(log) })
    await asIfRunning(task, async () => {
      await annotate(basename(page), 'trace', { path: page, contentType: 'text/html' })
      await annotate(basename(log), 'log', { path: log, contentType: 'application/x-ndjson' })
    })
  } catch (error) {
    tell({ ...(task.meta as Meta).trace, problem: toFailure(error).message })
  } finally {
    clearTimeout(notice)
  }
}

interface Recorded {
  attempt: Attempt<any>
  /** Undefined if the boot failed before there was a page. */
  recorder: Recorder | undefined
  newSession: TraceHost['newSession']
}

/** The part of a trace that needs the game, which this closes. */
export async function recordingOf(
  { attempt: { session }, recorder, newSession }: Recorded,
  results: BeatResult[],
): Promise<Recording> {
  if (!recorder) return NOTHING_RECORDED
  return withoutConsole(() => finishRecording({ recorder, session, results }, { newSession, startStopwatch }))
}

function announce({ name, failure }: BeatResult) {
  if (!failure) return
  process.stderr.write(` ${oneLine(`${show(name)} has failed (${failure.kind}), and its trace is being drawn`)}\n`)
}

/** Vitest has the last word: a soft assertion or a hook can fail a beat that played well. */
function withVerdict(results: BeatResult[], { name, result }: RunnerTestCase, ownError?: number): BeatResult[] {
  if (result?.state !== 'fail') return results
  const beat = results.findLast((one) => one.name === name)
  const time = results.at(-1)?.to ?? 0
  const { unproved: _, ...last } = beat ?? { name, from: time, to: time, bypasses: [], unproved: undefined }
  const errors = result.errors ?? []
  const own = ownError === undefined ? undefined : beat?.failure
  const others = errors.filter((_, place) => place !== ownError).map(({ message }) => message)
  const reason = own?.reason ?? others.join('\n')
  const diffs = errors.flatMap(({ diff }) => diff ?? [])
  const message = [...(own ? [own.message] : []), ...others, ...diffs].join('\n')
  // A beat that hung is not to be replayed, whatever Vitest was told.
  const kind = beat?.failure?.kind ?? 'assertion'
  return [
    ...results.filter((one) => one !== beat),
    { ...last, state: 'failed', failure: { ...own, kind, reason, message } },
  ]
}

/** The game and the definition's hooks have had their say once. */
async function withoutConsole<T>(work: () => Promise<T>): Promise<T> {
  const { patch, undo } = createPatches()
  const methods = Object.keys(Console.prototype).filter((name) => name in console)
  patch(console, Object.fromEntries(methods.map((name) => [name, () => {}])))
  try {
    return await work()
  } finally {
    undo()
  }
}

/** A busy machine stretches the wall clock, and other threads add to the process's CPU time, so the lesser counts. */
function startStopwatch(): () => number {
  const began = performance.now()
  const used = process.cpuUsage()
  return () => {
    const { user, system } = process.cpuUsage(used)
    return Math.min(performance.now() - began, (user + system) / 1000)
  }
}
