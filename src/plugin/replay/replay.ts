import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Outcome } from '../../beats/attempt.ts'
import { BOOT, type BeatResult } from '../../beats/results.ts'
import { NOTHING_RECORDED, type Recording } from '../../beats/trace/recording.ts'
import { ChromiumTab } from '../../browser/node/tab.ts'
import type { Played } from '../../browser/protocol.ts'
import { Failure, toFailure } from '../../drivers/failure.ts'
import type { GameDefinition } from '../../drivers/game.ts'
import { usersFrames } from '../../drivers/stack.ts'
import type { Variant } from '../../session/host.ts'
import { secondsAllowed } from '../../session/node/backstop/index.ts'
import { checkBuild } from '../../session/node/builds.ts'
import { pageOptionsFor } from '../../session/page-options.ts'
import { workerSettings } from '../vitest-internals.ts'
import { Comparison } from './compare.ts'
import type { ReplaySettings } from './settings.ts'

export interface Replayed {
  settings: ReplaySettings
  root: string
  file: string
  name: string
  namesakes: number
  game: GameDefinition<any>
  variant: Variant
  beats: string[]
  isTraced: boolean
  /** Plays the same run with no browser, as far as it is to be played. */
  playHeadless: () => Promise<BeatResult[]>
}

/** One boot and then the beats, as an `Attempt` plays them, but in Chromium. */
export class Replay {
  readonly results: BeatResult[] = []
  readonly #replayed: Replayed
  #tab: ChromiumTab | undefined
  #comparison: Comparison | undefined

  constructor(replayed: Replayed) {
    this.#replayed = replayed
  }

  boot(): Promise<Outcome> {
    const { settings, root, file, name, namesakes, game, variant, isTraced, playHeadless } = this.#replayed
    return this.#record(BOOT, async () => {
      if (variant.build) checkBuild(game, variant.build)
      const page = pageOptionsFor(game, variant, () => {})
      if (settings.compares) this.#comparison = new Comparison(await playHeadless(), variant.fps)

      const { setupFiles, hasGlobals, provided } = workerSettings()
      const shared = {
        isHeaded: settings.isHeaded,
        isFilmed: settings.videoDir !== undefined,
        seconds: secondsAllowed(),
      }
      const tab = (this.#tab = new ChromiumTab({ ...shared, page, root, files: [...setupFiles, file] }))
      await tab.open()
      return tab.harness.boot({
        ...shared,
        modules: tab.site.walkthrough.entries,
        isMounted: game.start !== undefined,
        storage: page.storage.local,
        name,
        namesakes,
        variant,
        hasGlobals,
        provided,
        isTraced,
      })
    })
  }

  play(index: number): Promise<Outcome> {
    return this.#record(this.#replayed.beats[index], () => this.#tab!.harness.play(index))
  }

  /** What the trace needs of the page. A tab that has gone gives nothing. */
  async finish(): Promise<{ recording: Recording; log: string }> {
    const harness = this.#tab?.harness
    return harness && !harness.$closed ? harness.finish() : { recording: NOTHING_RECORDED, log: '' }
  }

  /** Writes the video, if one was asked for and anything was filmed, and gives its path. */
  async writeVideo(name: string): Promise<string | undefined> {
    const { videoDir } = this.#replayed.settings
    const video = await this.#tab?.endVideo()
    if (!videoDir || !video) return undefined
    const path = join(videoDir, `${name}.webm`)
    mkdirSync(videoDir, { recursive: true })
    writeFileSync(path, video)
    return path
  }

  async close(): Promise<void> {
    const isToBeSeen = this.#replayed.settings.isHeaded && this.results.at(-1)?.failure && this.#tab?.harness
    if (isToBeSeen) {
      process.stderr.write(' The window stays open at the failure. Close it to go on.\n')
      await this.#tab!.leaveOpen()
    }
    await this.#tab?.close()
  }

  async #record(name: string, work: () => Promise<Played>): Promise<Outcome> {
    const time = this.results.at(-1)?.to ?? 0
    const failed = (thrown: unknown): Outcome => ({
      result: { name, state: 'failed', from: time, to: time, bypasses: [] },
      failure: toFailure(thrown),
    })
    let outcome = worded(await work().then((played) => this.#revived(played), failed))
    if (this.#comparison) outcome = worded(this.#comparison.judge(outcome, this.results.length))
    this.results.push(outcome.result)
    return outcome
  }

  #revived({ result, failure }: Played): Outcome {
    if (!failure) return { result }
    const { facts, error } = failure
    const frames = usersFrames(facts.frames.map((frame) => this.#tab!.site.locate(frame)))
    return { result, failure: Object.assign(new Failure(facts.kind, facts.what), error).add({ ...facts, frames }) }
  }
}

/** With a result that says what the failure does. */
function worded({ result, failure }: Outcome): Outcome {
  if (!failure) return { result }
  const { facts, reason, message, place } = failure
  const { unproved: _, ...rest } = result
  const told = { kind: facts.kind, subject: facts.subject, reason, message, place }
  return { result: { ...rest, state: 'failed', failure: told }, failure }
}
