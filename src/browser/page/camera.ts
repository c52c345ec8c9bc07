import type { BeatResult } from '../../beats/results.ts'
import { mapsOf } from '../../beats/trace/maps.ts'
import { NO_PICTURE, Notes } from '../../beats/trace/notes.ts'
import { logOf, type Recording } from '../../beats/trace/recording.ts'
import type { Shot } from '../../beats/trace/trace.ts'
import { Track } from '../../beats/trace/track.ts'
import { selectorOf } from '../../drivers/describe/selectors.ts'
import { hudOf } from '../../drivers/hud.ts'
import type { Run } from '../../drivers/run.ts'
import type { Assignment, NodeFunctions } from '../protocol.ts'
import type { RealPage } from './page.ts'
import { realFrame, realNow, sleep } from './real-time.ts'

const VIDEO_FPS = 10
/** Within beats, the trace has a picture this often at first, and then each time that the run has grown by this share. */
const SHOTS = { seconds: 2, growth: 0.25 }
/** A window that cannot keep up is still drawn this often, in real time. It does not hurry to make up for more. */
const LATEST_MS = 250

const CAPTION_STYLE = `position: fixed; left: 50%; bottom: 12%; translate: -50%; padding: 0.3em 0.9em; border-radius: 1em;
  background: #000b; color: #fff; font: 600 max(14px, 3.4vmin) system-ui, sans-serif; pointer-events: none`

/** Decides which frames are drawn: those that the trace, the video or a window show. */
export class Camera {
  readonly #run: Run
  readonly #node: NodeFunctions
  readonly #wishes: Pick<Assignment, 'isHeaded' | 'isFilmed' | 'isTraced'>
  readonly #notes = new Notes()
  readonly #track: Track
  readonly #shots: Shot[] = []
  readonly #logEnds: number[] = []
  readonly #caption = document.createElement('div')
  #nextShot = SHOTS.seconds
  #filmed = -1
  /** The real time at which the next tick is due in a window, and at which that was last drawn. */
  #due = 0
  #drawnAt = 0

  constructor(run: Run, node: NodeFunctions, wishes: Assignment) {
    this.#run = run
    this.#node = node
    this.#wishes = wishes
    this.#track = new Track(run)
    for (const type of ['loadingTick', 'tick', 'interludeTick'] as const)
      run.events.on(type, () => this.#track.afterTick(run))
    this.#caption.style.cssText = CAPTION_STYLE
    run.events.on('beatStart', (name) => this.#say(name))
  }

  get #time(): number {
    return this.#run.ticks / this.#run.fps
  }

  async afterTick(): Promise<void> {
    const { isHeaded, isFilmed, isTraced } = this.#wishes
    const frame = Math.floor(this.#time * VIDEO_FPS + 1e-6)
    if (isFilmed && frame > this.#filmed) {
      this.#filmed = frame
      await this.#film()
    }
    if (isTraced && this.#time >= this.#nextShot) await this.#shoot()
    if (isHeaded) await this.#keepPace()
  }

  /** `results` ends with the boot or the beat that is over. */
  async afterBeat(results: BeatResult[]): Promise<void> {
    const { name, failure } = results.at(-1)!
    this.#logEnds.push(this.#run.log.seq)
    if (failure) this.#say(`Failed: ${name}`)
    if (this.#run.closed) return
    this.#track.afterBeat(this.#run)
    if (this.#wishes.isTraced) await this.#shoot(results.length - 1)
    if (failure) this.#draw()
  }

  async finish(results: BeatResult[]): Promise<Recording> {
    const run = this.#run
    const { failure, from } = results.at(-1)!
    if (this.#wishes.isFilmed && !run.closed) await this.#film()
    const maps = await this.#notes.attempt('The map could not be drawn', async () => {
      if (run.closed) throw new Error('a beat had closed the game')
      return this.#wishes.isTraced ? mapsOf(run, this.#track, Math.round(from * run.fps), Boolean(failure)) : []
    })
    const log = logOf({ run, logEnds: this.#logEnds }, results)
    return { lastTick: run.ticks, shots: this.#shots, maps: maps ?? [], log, notes: this.#notes.lines }
  }

  #say(text: string) {
    this.#caption.textContent = text
    if (this.#wishes.isHeaded || this.#wishes.isFilmed) document.body.append(this.#caption)
  }

  #draw() {
    ;(this.#run.page as RealPage).draw()
  }

  #film() {
    this.#draw()
    return this.#node.film(this.#time)
  }

  async #shoot(endOf?: number) {
    const { ticks: tick, page } = this.#run
    this.#nextShot = this.#time + Math.max(SHOTS.seconds, this.#time * SHOTS.growth)
    this.#draw()
    const png = await this.#notes.attempt(NO_PICTURE, () => this.#node.screenshot())
    const hud = this.#notes.attemptNow("The HUD's text could not be read", () =>
      hudOf(page).map(({ text, element }) => ({ text, selector: selectorOf(element) })),
    )
    this.#shots.push({ tick, endOf, png, hud: hud ?? [] })
  }

  /** Plays at the game's own speed. Where drawing is too slow for that, frames are left out. */
  async #keepPace() {
    const now = realNow()
    this.#due = Math.max(this.#due + 1000 / this.#run.fps, now - LATEST_MS)
    if (now > this.#due && now - this.#drawnAt < LATEST_MS) return
    this.#draw()
    await realFrame()
    this.#drawnAt = realNow()
    if (this.#due > this.#drawnAt) await sleep(this.#due - this.#drawnAt)
  }
}
