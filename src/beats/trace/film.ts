import { performance } from 'node:perf_hooks'
import { hudOf } from '../../drivers/hud.ts'
import type { Run } from '../../drivers/run.ts'
import type { Session } from '../../session/session.ts'
import { sceneMetrics } from '../../world/metrics.ts'
import { picture } from '../../world/picture/index.ts'
import type { Notes } from './notes.ts'
import type { Shot } from './trace.ts'

/** What one filmstrip may cost. */
const MILLISECONDS = 5000
const BYTES = 4_000_000
const MOST_TRIANGLES = 5_000_000
const SIDE = 480

/** Takes shots of a game, and keeps count of what they cost. */
export class Film {
  readonly shots: Shot[] = []
  readonly #notes: Notes
  /** The share of the budget that has gone, and the share that the latest shot took. */
  #spent = 0
  #latest = 0

  constructor(notes: Notes) {
    this.#notes = notes
  }

  /** How many shots like the latest the whole budget would pay for, or none once it has gone. */
  get affordable(): number {
    return this.#spent >= 1 ? 0 : 1 / this.#latest
  }

  async take(session: Session<any>, side = SIDE): Promise<void> {
    const { run } = session
    if (!run || run.closed) return
    const elapsed = stopwatch()
    const shot = await session.unwatched(async () => ({
      tick: run.frame,
      hud: (await this.#notes.attempt("The HUD's text could not be read", () => hudOf(run.page))) ?? [],
      png: await this.#notes.attempt('A picture could not be drawn', () => viewOf(run, side)),
    }))
    this.shots.push(shot)
    this.#latest = Math.max(elapsed() / MILLISECONDS, (shot.png?.length ?? 0) / BYTES)
    this.#spent += this.#latest
  }
}

/** The scene, unless there is none yet. One that would take minutes to draw is refused. */
export function drawable(run: Run): Run['view'] | undefined {
  const { view } = run.page.renders
  const triangles = view ? sceneMetrics(view.scene).triangles : 0
  if (triangles > MOST_TRIANGLES) throw new Error(`the scene has more than ${MOST_TRIANGLES / 1e6} million triangles`)
  return view
}

function viewOf(run: Run, side: number) {
  const view = drawable(run)
  if (!view) return undefined
  const { elements } = view.camera.projectionMatrix
  const isTall = Math.abs(elements[0]) > Math.abs(elements[5])
  return picture(view.scene, view.camera, isTall ? { height: side } : { width: side })
}

/** Milliseconds of work. A busy machine stretches the wall clock, and other threads add to the process's own. */
function stopwatch(): () => number {
  const [began, used] = [performance.now(), process.cpuUsage()]
  return () => {
    const { user, system } = process.cpuUsage(used)
    return Math.min(performance.now() - began, (user + system) / 1000)
  }
}
