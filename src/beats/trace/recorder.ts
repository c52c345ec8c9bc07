import type { Run } from '../../drivers/run.ts'
import type { Attempt } from '../attempt.ts'
import { Film } from './film.ts'
import { mapsOf } from './maps.ts'
import { waitAfter } from './moments.ts'
import { Notes } from './notes.ts'
import { replay } from './replay.ts'
import type { Trace } from './trace.ts'
import { Track } from './track.ts'

const LAST_SIDE = 800

export type Recording = Pick<Trace, 'lastTick' | 'shots' | 'maps' | 'log' | 'notes'> & { ndjson: string }

/** Follows one attempt, to tell of it when it is over. */
export class Recorder {
  readonly #attempt: Attempt<any>
  readonly #notes = new Notes()
  /** A pass is never played twice, so one that is to have a trace is filmed as it goes. */
  readonly #live: Film | undefined
  #track: Track | undefined
  #nextShot = 1

  constructor(attempt: Attempt<any>, { live }: { live: boolean }) {
    this.#attempt = attempt
    if (live) this.#live = new Film(this.#notes)
  }

  /** Call this before any of the game's code runs. */
  follow(run: Run): void {
    const track = (this.#track = new Track(run))
    const afterTick = () => {
      track.afterTick(run)
      if (this.#live && run.frame >= this.#nextShot && run.hooks === 0) run.pauseFor(this.#film(run, this.#live))
    }
    run.events.on('loadingTick', afterTick)
    run.events.on('tick', afterTick)
  }

  afterBeat(): void {
    const { run } = this.#attempt.session
    if (run) this.#track?.afterBeat(run)
  }

  /** Takes the last picture and the map, and closes the game. Given a new attempt, it then plays that for the pictures. */
  async finish(again?: () => Attempt<any>): Promise<Recording> {
    const { session, results } = this.#attempt
    const { run } = session
    const [notes, track] = [this.#notes, this.#track]
    if (!run || !track) return { lastTick: 0, shots: [], maps: [], log: [], ndjson: '', notes: [] }
    const { frame: lastTick, fps } = run
    const logged = { log: run.log.entries(), ndjson: run.log.toNDJSON() }

    const last = new Film(notes)
    await last.take(session, LAST_SIDE)
    const beatBegan = Math.round(results.at(-1)!.from * fps)
    const maps = await notes.attempt('The map could not be drawn', () => {
      if (run.closed) throw new Error('a beat had closed the game')
      return session.unwatched(() => mapsOf(run, track, beatBegan, Boolean(again)))
    })
    await session.close()

    const first = { results, track, lastTick, fps, lastLogged: Math.round((logged.log.at(-1)?.t ?? 0) * fps) }
    const earlier = again && (await notes.attempt('It could not be played again', () => replay(again(), first, notes)))
    const byTick = new Map([this.#live?.shots ?? [], earlier ?? [], last.shots].flat().map((one) => [one.tick, one]))
    const shots = [...byTick.values()].sort((a, b) => a.tick - b.tick)
    return { ...logged, lastTick, shots, maps: maps ?? [], notes: notes.lines }
  }

  async #film(run: Run, film: Film) {
    await film.take(this.#attempt.session)
    const { affordable, shots } = film
    this.#nextShot = affordable > 0 ? run.frame + waitAfter(shots.length, affordable, run.fps) : Infinity
  }
}
