import { mkdirSync, writeFileSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { clearTimeout, setTimeout } from 'node:timers'
import type { RunnerTestCase, TestContext } from 'vitest'
import { toFailure } from '../drivers/failure.ts'
import { oneLine } from '../text/wording.ts'
import type { Attempt } from '../beats/attempt.ts'
import type { Launch } from '../sweep/repeat.ts'
import type { BeatResult, Meta, RunHeading } from '../beats/results.ts'
import { offTheRecord } from './off-the-record.ts'
import type { Recorder } from '../beats/trace/recorder.ts'
import { traceName } from './trace-settings.ts'
import type { TraceRenderer } from '../beats/trace/trace.ts'

const NOTICE_MS = 5000

export interface Traced {
  launch: Launch
  heading: RunHeading
  /** See `traceName`. */
  twin: number
  results: BeatResult[]
  recorder: Recorder
  /** Makes the attempt that plays a failure again. */
  again: () => Attempt<any>
  render: TraceRenderer
}

/** Writes the trace and the log of a run that has ended with this test, and attaches them. It never throws. */
export async function attachTrace({ task, annotate }: TestContext, traced: Traced): Promise<void> {
  const { launch, heading, twin, recorder, again, render } = traced
  const fromRoot = (path: string) => relative(launch.root, path).replaceAll('\\', '/')
  const tell = (trace: Meta['trace']) => Object.assign(task.meta, { trace })
  // Vitest reports a test only when this returns. A long replay must not pass for a hang, or take the reason with it.
  const notice = setTimeout(() => {
    const reason = task.result?.errors?.[0]?.message.split('\n')[0]
    if (reason)
      process.stderr.write(` ${oneLine(`"${task.name}" has failed, and its trace is being drawn: ${reason}`)}\n`)
  }, NOTICE_MS)
  try {
    const failed = task.result?.state === 'fail'
    const results = withVerdict(traced.results, task).map((result) => {
      const { failure } = result
      return failure?.place ? { ...result, failure: { ...failure, place: fromRoot(failure.place) } } : result
    })
    const { ndjson, ...recording } = await offTheRecord(task, () => recorder.finish(failed ? again : undefined))
    const file = fromRoot(task.file.filepath)
    const stem = join(launch.outputDir, traceName(heading, { project: task.file.projectName, file, twin }))
    const [page, log] = [`${stem}.html`, `${stem}.ndjson`]
    mkdirSync(launch.outputDir, { recursive: true })
    writeFileSync(log, ndjson)
    writeFileSync(page, await render({ ...recording, heading, file, results }))
    tell({ page: fromRoot(page), log: fromRoot(log) })
    await offTheRecord(task, async () => {
      await annotate(basename(page), 'trace', { path: page, contentType: 'text/html' })
      await annotate(basename(log), 'log', { path: log, contentType: 'application/x-ndjson' })
    })
  } catch (error) {
    tell({ ...(task.meta as Meta).trace, problem: toFailure(error).message })
  } finally {
    clearTimeout(notice)
  }
}

/** Vitest has the last word: a soft assertion or a hook can fail a beat that played well. */
function withVerdict(results: BeatResult[], { name, meta, result }: RunnerTestCase): BeatResult[] {
  if (result?.state !== 'fail') return results
  const { beat } = meta as Meta
  const time = results.at(-1)?.to ?? 0
  const last = beat ?? { name, from: time, to: time, bypasses: [] }
  const errors = result.errors ?? []
  const own = beat?.failure
  const others = errors.filter(({ message }) => !own || !message.startsWith(own.message)).map(({ message }) => message)
  const reason = own?.reason ?? others.join('\n')
  const diffs = errors.flatMap(({ diff }) => diff ?? [])
  const message = [...(own ? [own.message] : []), ...others, ...diffs].join('\n')
  return [
    ...results.filter((one) => one !== beat),
    { ...last, state: 'failed', failure: { kind: 'assertion', ...own, reason, message } },
  ]
}
