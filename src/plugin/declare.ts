import { afterAll, beforeAll, describe, expect, onTestFinished, test, TestRunner, vi } from 'vitest'
import type { TestContext } from 'vitest'
import type { GameDefinition } from '../drivers/game.ts'
import type { Variant } from '../session/host.ts'
import { askedDisturbances } from '../session/node/asked-disturbances.ts'
import { nodeHost } from '../session/node/host.ts'
import { show } from '../text/wording.ts'
import type { Play } from '../session/play.ts'
import { Session } from '../session/session.ts'
import { variantsOf } from '../session/node/variants.ts'
import { Attempt, type Outcome } from '../beats/attempt.ts'
import { equalAcrossRealms } from './equality.ts'
import { repeatCommand, replayCommand, type Launch } from '../sweep/repeat.ts'
import { BOOT, type BeatResult, type Meta, type RunHeading } from '../beats/results.ts'
import { collectBeats, type Beat, type Script } from '../beats/script.ts'
import { allowTimeToBoot } from './boot-timeout.ts'
import { provided } from './inject.ts'
import { refuseIgnoredMocks, watchPageScripts } from './mocks.ts'
import type { Replay } from './replay/replay.ts'
import { replaySettings, type ReplaySettings } from './replay/settings.ts'
import { shareOf } from './shard-share.ts'
import { Recorder } from '../beats/trace/recorder.ts'
import { traceMode, type TraceMode } from './trace-settings.ts'
import type { TraceRenderer } from '../beats/trace/trace.ts'
import { attachTrace, recordingOf, stemOf } from './attach-trace.ts'
import type { Recording } from '../beats/trace/recording.ts'
import { controlFor, excuseOf } from '../beats/control.ts'
import { plansFor, titleOf } from '../disturb/plans.ts'

/** A second try on a running game, or another order, could turn a failure green. The backstop is the timeout. */
const PINNED = { retry: 0, repeats: 0, concurrent: false, timeout: 0 }

const withMeta = (meta: Meta) => ({ meta: meta as object })

function launch(): Launch {
  const given = provided('launch')
  if (given) return given
  throw new Error(
    "The plugin is missing. Add `plugins: [playthroughs()]`, from 'vitest-playthrough/plugin', to the Vitest config.",
  )
}

allowTimeToBoot()

function beforeBoot({ start }: GameDefinition<any>) {
  expect.addEqualityTesters([equalAcrossRealms])
  watchPageScripts()
  // What `start` imports is then evaluated again.
  if (start) vi.resetModules()
}

/** A beat is judged by its proofs, so `expect.requireAssertions` asks no more of it. Its own `hasAssertions` still does. */
function satisfyRequireAssertions() {
  const { assertionCalls, isExpectingAssertions, expectedAssertionsNumber } = expect.getState()
  const countsItsOwn = isExpectingAssertions || expectedAssertionsNumber !== null
  if (assertionCalls === 0 && !countsItsOwn) expect.setState({ assertionCalls: 1 })
}

const files = new WeakMap<object, { names: string[]; runs: number }>()

function declaredIn(file: object) {
  if (!files.has(file)) files.set(file, { names: [], runs: 0 })
  return files.get(file)!
}

interface Playthrough<Handle> {
  name: string
  game: GameDefinition<Handle>
  beats: Beat<Handle>[]
  /** How many before it in its file have the same name. */
  namesakes: number
  mode: TraceMode
  render: TraceRenderer
}

/** Declares a suite for each variant, with a test for the boot and one for each beat. */
export function declarePlaythrough<Handle>(
  name: string,
  game: GameDefinition<Handle>,
  script: (script: Script<Handle>) => void,
  render: TraceRenderer,
): void {
  const beats = collectBeats(name, script)
  const { PLAYTHROUGH_NAME: only } = process.env
  const { file } = TestRunner.getCurrentSuite()
  const declared = declaredIn(file)
  const namesakes = declared.names.filter((other) => other === name).length
  declared.names.push(name)
  if (only && only !== name) return test.skip(name, () => {})

  let variants: Variant[]
  let mode: TraceMode
  try {
    mode = traceMode()
    variants = withDisturbances(variantsOf(game, launch().root), beats)
  } catch (error) {
    describe(name, () => test(BOOT, PINNED, () => Promise.reject(error)))
    return
  }
  const varies = (key: 'seed' | 'fps') => variants.some((variant) => variant[key] !== variants[0][key])
  const earlier = declared.runs
  declared.runs += variants.length
  const playthrough = { name, game, beats, namesakes, mode, render }
  const shard = provided('shard')
  const share = shard ? shareOf(shard, variants, file.filepath, earlier) : new Set(variants)
  if (share.size === 0) test.skip(`${name} (on other shards)`, withMeta({ elsewhere: true }), () => {})
  for (const [index, variant] of variants.entries()) {
    if (!share.has(variant)) continue
    const marks = [
      variant.build?.name,
      varies('seed') && `seed ${variant.seed}`,
      varies('fps') && `${variant.fps} fps`,
      variant.disturbance && titleOf(variant.disturbance),
    ].filter(Boolean)
    const title = marks.length > 0 ? `${name} [${marks.join(', ')}]` : name
    describe(title, { ...PINNED, shuffle: false }, () => declareRun(playthrough, variant, earlier + index))
  }
}

/** Where the environment asks for disturbances, their runs take the place of the undisturbed ones. */
function withDisturbances(variants: Variant[], beats: { name: string }[]): Variant[] {
  const plans = plansFor(
    askedDisturbances(),
    beats.map(({ name }) => name),
  )
  if (plans.length === 0) return variants
  return variants.flatMap((variant) => plans.map((disturbance) => ({ ...variant, disturbance })))
}

function declareRun<Handle>(playthrough: Playthrough<Handle>, variant: Variant, order: number) {
  const { name, game, beats, namesakes, mode, render } = playthrough
  const suite = TestRunner.getCurrentSuite().suite!
  const { names } = declaredIn(suite.file)
  const inChromium = replaySettings()
  let heading: RunHeading
  let attempt: Attempt<Handle> | undefined
  let replay: Replay | undefined
  let recorder: Recorder | undefined
  let recording: Promise<Recording> | undefined
  let ownError: number | undefined
  let isExcused = false
  function repeat() {
    const run = {
      project: suite.file.projectName ?? '',
      file: suite.file.filepath,
      only: names.some((other) => other !== name) ? name : undefined,
      variant,
    }
    return inChromium ? replayCommand(launch(), run, inChromium.compares) : repeatCommand(launch(), run)
  }

  beforeAll(() => {
    const { seed, fps, build, disturbance } = variant
    const fromSave = Object.keys(game.storage ?? {}).length > 0
    heading = {
      name,
      seed,
      fps,
      build: build?.name,
      disturbance,
      fromSave,
      ...(inChromium && { inChromium: true }),
      beats: beats.map((beat) => beat.name),
      repeat: repeat(),
    }
    Object.assign(suite.tasks[0].meta, { playthrough: heading } satisfies Meta)
    // Selecting a beat plays those before it.
    const last = suite.tasks.findLastIndex((task) => task.mode === 'run')
    for (const task of suite.tasks.slice(0, last + 1)) Object.assign(task, { mode: 'run', retry: 0, repeats: 0 })
  })
  afterAll(async () => {
    await attempt?.session.close()
    await replay?.close()
    attempt = replay = recorder = recording = undefined
  }, 0)

  const newSession = () => {
    beforeBoot(game)
    return new Session(game, attempt!.session.variant, nodeHost)
  }

  /** Boots the game as `played` asks. A run that only gives a second opinion is not recorded. */
  async function begin(played: Variant, isRecorded: boolean) {
    beforeBoot(game)
    const begun = new Attempt(game, played, beats, {
      ...nodeHost,
      countAssertions: () => expect.getState().assertionCalls,
    })
    if (isRecorded) attempt = begun
    const outcome = await begun.boot((run) => {
      if (isRecorded && mode !== 'off') recorder = new Recorder(run, { isThorough: mode === 'on' })
    })
    return { begun, outcome }
  }

  /** Plays a control run as far as the beat that has failed. Gives the outcome that counts, or why there is none. */
  async function consultControl(outcome: Outcome): Promise<Outcome | { excuse: string }> {
    const first = attempt!
    const failed = { results: first.results, account: first.session.disturbed?.account }
    const control = controlFor(first.session.variant, failed)
    if (!control) return outcome
    if (recorder && !control.takesOver) {
      recording = recordingOf({ attempt: first, recorder, newSession }, first.results)
      // A trace that cannot be made is reported with the verdict.
      await recording.catch(() => {})
    }
    await first.session.close()

    let { begun, outcome: latest } = await begin(control.variant, control.takesOver)
    while (!latest.failure && begun.results.length < first.results.length)
      latest = await begun.play(begun.results.length - 1)
    if (control.takesOver) return consultControl(latest)
    await begun.session.close()
    const excuse = excuseOf(failed, { results: begun.results, account: begun.session.disturbed?.account })
    return excuse ? { excuse } : outcome
  }

  async function finish(results: BeatResult[]) {
    const recorded = await (recording ?? recordingOf({ attempt: attempt!, recorder, newSession }, results))
    return { recording: recorded, log: attempt!.session.run?.log.toNDJSON() ?? '' }
  }

  /** The beats that are selected, with no browser and no trace. */
  async function playHeadless(): Promise<BeatResult[]> {
    const selected = suite.tasks.findLastIndex((task) => task.mode === 'run')
    const { begun } = await begin(variant, false)
    for (let index = 0; index < selected && !begun.failed; index++) await begun.play(index)
    await begun.session.close()
    return begun.results
  }

  async function beginReplay(settings: ReplaySettings): Promise<Outcome> {
    const { Replay } = await import('./replay/replay.ts')
    const place = { root: launch().root, file: suite.file.filepath, name, namesakes }
    replay = new Replay({
      ...place,
      settings,
      game,
      variant,
      beats: heading.beats,
      isTraced: mode !== 'off',
      playHeadless,
    })
    return replay.boot()
  }

  /** By now Vitest has its verdict, and nothing that the trace does can change it. */
  async function afterTest(context: TestContext) {
    const { task } = context
    const failed = task.result?.state === 'fail'
    const isLast = task === suite.tasks.findLast((other) => other.mode === 'run')
    const isTraced = mode !== 'off' && (failed || (isLast && !isExcused && mode === 'on'))
    const traced = { launch: launch(), heading, namesakes, ownError, render }
    if (attempt && isTraced) await attachTrace(context, { ...traced, results: attempt.results, finish })
    if (replay && (failed || isLast)) {
      const finished = await replay.finish()
      if (isTraced) await attachTrace(context, { ...traced, results: replay.results, finish: async () => finished })
      Object.assign(task.meta, { video: await replay.writeVideo(stemOf(task, traced)) } satisfies Meta)
    }
    if (failed) await attempt?.session.close()
  }

  const declare = (title: string, step: () => Promise<Outcome>) =>
    test(title, { ...PINNED, ...withMeta(title === BOOT ? { order } : {}) }, async (context) => {
      // A soft assertion or a hook fails the test without the beat knowing.
      if (isExcused || suite.tasks.some((other) => other.result?.state === 'fail')) context.skip('not reached')
      context.onTestFinished(() => afterTest(context), 0)
      const outcome = inChromium ? await step() : await consultControl(await step())
      if ('excuse' in outcome) {
        isExcused = true
        Object.assign(context.task.meta, outcome satisfies Meta)
        return context.skip(outcome.excuse)
      }
      const { result, failure } = outcome
      // A mock that was ignored explains any other failure.
      await refuseIgnoredMocks(launch().root)
      satisfyRequireAssertions()
      Object.assign(context.task.meta, { beat: result } satisfies Meta)
      if (!failure) return
      ownError = context.task.result?.errors?.length ?? 0
      throw failure.add({ repeat: repeat() })
    })

  declare(BOOT, async () => (inChromium ? beginReplay(inChromium) : (await begin(variant, true)).outcome))
  for (const [index, beat] of beats.entries()) declare(beat.name, () => (replay ?? attempt!).play(index))
}

/** Boots a game inside an ordinary test, and closes it when that test ends. */
export async function boot<Handle>(game: GameDefinition<Handle>): Promise<Play<Handle> & AsyncDisposable> {
  const task = TestRunner.getCurrentTest()
  if (!task) throw new Error('boot() closes its game when the test ends, so call it inside a test or in beforeEach.')
  if (replaySettings()) task.context.skip('a replay plays only playthroughs in Chromium, and this test calls boot()')
  if (task.concurrent)
    throw new Error("boot() cannot be used in a concurrent test: an open game's globals are the whole thread's.")
  const variants = variantsOf(game, launch().root)
  const builds = [...new Set(variants.map(({ build }) => build?.name))]
  if (builds.length > 1)
    throw new Error(`boot() plays one build, and there are ${builds.map(show).join(', ')}. Pick one with \`build\`.`)

  const session = new Session(game, variants[0], nodeHost)
  let hasBooted = false
  const finish = async () => {
    if (!session.play) return
    try {
      await session.concludeTest()
    } catch (error) {
      throw session.run!.explain(error)
    } finally {
      await session.close()
    }
    if (hasBooted) await refuseIgnoredMocks(launch().root)
  }
  onTestFinished(finish)
  beforeBoot(game)
  try {
    await session.boot().finally(() => refuseIgnoredMocks(launch().root))
    hasBooted = true
  } catch (error) {
    await session.close()
    throw error
  }
  return { ...session.play, [Symbol.asyncDispose]: finish }
}
