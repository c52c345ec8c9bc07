import type { Session } from '../../session/session.ts'
import type { BeatResult } from '../results.ts'
import { chooseSnapshots, drawFilm } from './film.ts'
import { mapsOf } from './maps.ts'
import { momentsBeforeFailure, momentsThroughout } from './moments.ts'
import type { Recorder } from './recorder.ts'
import { replay } from './replay.ts'
import type { Trace, TraceHost } from './trace.ts'

/** Failures that take long, or take the memory, and whose cause may have been growing for many ticks. */
const NEVER_REPLAYED = new Set(['hang', 'endless-loop', 'runaway'])
const MOMENTS_OF_A_PASS = 32
const MOST_REPLAYED_BYTES = 128_000_000

/** The part of a trace that comes from the game. */
export type Recording = Pick<Trace, 'lastTick' | 'shots' | 'maps' | 'log' | 'notes'>

/** For a boot that failed before there was a page. */
export const NOTHING_RECORDED: Recording = { lastTick: 0, shots: [], maps: [], log: [], notes: [] }

/** Draws the map, closes the game, replays its input if it failed, and draws the filmstrip. */
export async function finishRecording(
  { recorder, session, results }: { recorder: Recorder; session: Session<any>; results: BeatResult[] },
  host: TraceHost,
): Promise<Recording> {
  const { run, notes, track, lastInput } = recorder
  const { ticks: lastTick, fps } = run
  const { failure, from, to } = results.at(-1)!
  const began = Math.round(from * fps)
  // A last beat that Vitest fails for a soft assertion has ended before the run has.
  const endsNow = Math.round(to * fps) === lastTick
  const kept = recorder.stop(endsNow ? results.length - 1 : undefined)
  const log = logOf(recorder, results)
  const maps = await notes.attempt('The map could not be drawn', async () => {
    if (run.closed) throw new Error('a beat had closed the game')
    return session.unwatched(() => mapsOf(run, track, began, Boolean(failure)))
  })
  await session.close()

  const moments = failure
    ? momentsBeforeFailure({ lastTick, began, lastInput, fps })
    : momentsThroughout(lastTick, MOMENTS_OF_A_PASS)
  const affordable = MOST_REPLAYED_BYTES / Math.max(1, ...kept.map(({ scene }) => scene?.bytes ?? 0))
  const mayReplay = failure && !NEVER_REPLAYED.has(failure.kind)
  const replayed = mayReplay ? await replay(recorder, new Set(moments.slice(0, affordable)), host) : []

  const snapshots = [...replayed, ...kept].sort((a, b) => a.tick - b.tick)
  // A pass is read by its beats.
  const first = failure ? [] : chooseSnapshots(snapshots, [])
  const chosen = [...new Set([...first, ...chooseSnapshots(snapshots, moments)])]
  const shots = await drawFilm(snapshots, chosen, { notes, host })
  return { lastTick, shots, maps: maps ?? [], log, notes: notes.lines }
}

export function logOf({ run, logEnds }: Pick<Recorder, 'run' | 'logEnds'>, results: BeatResult[]): Trace['log'] {
  const lastBeat = results.length - 1
  return run.log.entries().map((entry) => {
    const beat = logEnds.findIndex((end) => entry.seq <= end)
    return { ...entry, beat: beat < 0 ? lastBeat : beat }
  })
}
