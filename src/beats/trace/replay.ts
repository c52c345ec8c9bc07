import type { Run } from '../../drivers/run.ts'
import { seconds, show } from '../../text/wording.ts'
import type { Attempt } from '../attempt.ts'
import type { BeatResult } from '../results.ts'
import { Film } from './film.ts'
import { momentsBefore } from './moments.ts'
import type { Notes } from './notes.ts'
import type { Shot } from './trace.ts'
import type { Track } from './track.ts'

export interface FirstRun {
  results: BeatResult[]
  track: Track
  lastTick: number
  /** The tick of the log's last entry. */
  lastLogged: number
  fps: number
}

/**
 * Plays a failed run again for its pictures. It stops short of the last tick, so the failure, which may be a hang, does
 * not happen twice. Only pictures from before any difference from the first run are kept.
 */
export async function replay(attempt: Attempt<any>, first: FirstRun, notes: Notes): Promise<Shot[]> {
  const { results, track, lastTick, lastLogged, fps } = first
  const ends = results.map(({ to }) => Math.round(to * fps))
  const moments = momentsBefore(lastTick, fps, ends.slice(0, -1), lastLogged)
  if (moments.length === 0) return []
  const film = new Film(notes)
  let agreed = 0
  let stop: (difference?: string) => void
  const stopped = new Promise<string | undefined>((resolve) => (stop = resolve))
  /** The tick never ends, so no `catch` or `finally` of the user's runs. */
  const halt = (difference?: string) => new Promise<void>(() => stop(difference))

  async function afterTick(run: Run) {
    if (track.isLeftBy(run)) return halt('the body, the log or the random numbers were not the same')
    if (run.frame % track.stride === 0) agreed = run.frame
    const rank = moments.indexOf(run.frame)
    if (rank >= 0 && rank < film.affordable && run.hooks === 0) await film.take(attempt.session)
    if (run.frame >= lastTick - 1) return halt()
  }

  async function play() {
    for (const [turn, end] of ends.entries()) {
      const { result } = await (turn === 0
        ? attempt.boot((run) => {
            for (const event of ['loadingTick', 'tick'] as const)
              run.events.on(event, () => run.pauseFor(afterTick(run)))
          })
        : attempt.play(turn - 1))
      if (result.failure) return `${show(result.name)} failed (${result.failure.reason.split('\n')[0]})`
      if (attempt.session.run!.frame !== end) return `${show(result.name)} ended at ${seconds(result.to)}`
    }
    return undefined
  }

  const difference = await Promise.race([stopped, play()]).finally(() => attempt.session.close())
  if (!difference) return film.shots
  notes.add(
    `Played again for its pictures, the run went differently after ${seconds(agreed / fps)}`,
    `${difference}. Does a beat keep state outside the game? The pictures from then on are left out, except the last. ` +
      'That one, the failure, the map and the log are those of the first run.',
  )
  return film.shots.filter(({ tick }) => tick <= agreed)
}
