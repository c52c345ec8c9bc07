import { Attempt } from '../beats/attempt.ts'
import { BOOT, type BeatResult } from '../beats/results.ts'
import type { Run } from '../drivers/run.ts'
import { hashOf } from '../drivers/sights.ts'
import { WarmRealm } from '../page/realm/warm.ts'
import { hostWith } from '../session/node/host.ts'
import { ASPECTS, fingerprinter } from './fingerprint.ts'
import { runHooks, withSoftErrors } from './hooks.ts'
import type { Collected, Declared, Job, Listed, Played } from './protocol.ts'

const warm = new WarmRealm()

export type Load = () => Promise<Collected>

/** The state after each tick, and the whole hash after each beat. */
interface Recording {
  ticks: { beat: string; tick: number; prints: number[] }[]
  hashes: (string | undefined)[]
}

type OnBeat = (result: BeatResult) => void

const hasFailed = ({ results, divergence }: Played) =>
  divergence !== undefined || results.some(({ failure }) => failure)

/** A failure in a warm realm is never reported. The job is played again in fresh ones, and that is its verdict. */
export async function playJob(job: Job, load: Load, onBeat: OnBeat): Promise<Played> {
  const reusesBefore = warm.reuses
  const played = await playAndVerify(job, load, onBeat)
  if (!hasFailed(played)) return played
  warm.discard()
  if (warm.reuses === reusesBefore) return played

  const loadAfresh = () => {
    warm.discard()
    return load()
  }
  const confirmed = await playAndVerify(job, loadAfresh, onBeat)
  if (hasFailed(confirmed)) warm.discard()
  else warm.distrust()
  return confirmed
}

async function playAndVerify(job: Job, load: Load, onBeat: OnBeat): Promise<Played> {
  if (!job.verify) return playOnce(job, await load(), onBeat)
  const records: Recording[] = [0, 1].map(() => ({ ticks: [], hashes: [] }))
  const first = await playOnce(job, await load(), onBeat, records[0])
  const second = await playOnce(job, await load(), () => {}, records[1])
  return { ...first, divergence: firstDifference(records, [first, second], job.variant.fps) }
}

async function playOnce(
  { playthrough, variant, hashes }: Job,
  collected: Collected,
  onBeat: OnBeat,
  record?: Recording,
): Promise<Played> {
  const { definition, beats, hooks } = declaredIn(collected, playthrough)
  const attempt = new Attempt(
    definition,
    variant,
    beats.map((beat) => withSoftErrors(beat, collected)),
    { ...hostWith(warm), countAssertions: collected.countAssertions },
  )
  const results: BeatResult[] = []
  let playing = BOOT

  let endHash: string | undefined
  const prepare = (run: Run) => {
    // The game runs on after the last beat.
    run.events.on('beatEnd', () => {
      if (playing === beats.at(-1)!.name && (hashes || record)) endHash = hash()
    })
    if (!record) return
    const fingerprint = fingerprinter(run)
    const note = () => record.ticks.push({ beat: playing, tick: run.ticks, prints: fingerprint() })
    run.events.on('loadingTick', note)
    run.events.on('tick', note)
    run.events.on('interludeTick', note)
  }
  const hash = () => (attempt.session.run?.closed === false ? hashOf(attempt.session.run) : undefined)

  const undoAll = await runHooks(hooks, 'beforeAll')
  try {
    for (const [turn, name] of [BOOT, ...playthrough.beats].entries()) {
      playing = name
      const undo = await runHooks(hooks, 'beforeEach')
      const { result } = await (turn === 0 ? attempt.boot(prepare) : attempt.play(turn - 1))
      await runHooks(hooks, 'afterEach', undo)
      results.push(result)
      record?.hashes.push(endHash ?? hash())
      onBeat(result)
      if (result.failure) break
    }
    return { results, hash: hashes ? (endHash ?? hash()) : undefined, account: attempt.session.disturbed?.account }
  } finally {
    await attempt.session.close()
    await runHooks(hooks, 'afterAll', undoAll)
  }
}

export function declaredIn({ playthroughs }: Collected, { index, name }: Listed): Declared {
  if (playthroughs[index]?.name === name) return playthroughs[index]
  throw new Error('The file declares other playthroughs each time that it is loaded.')
}

function firstDifference([a, b]: Recording[], [first, second]: Played[], fps: number): Played['divergence'] {
  for (const [index, { beat, tick, prints }] of a.ticks.slice(0, b.ticks.length).entries()) {
    const differing = ASPECTS.filter((_, aspect) => prints[aspect] !== b.ticks[index].prints[aspect])
    if (differing.length > 0) return { beat, tick, what: differing.join(', ') }
  }
  for (const [index, { name, state, to }] of first.results.entries()) {
    const other = second.results[index]
    const tick = Math.round(Math.min(to, other.to) * fps)
    if (state !== other.state) return { beat: name, tick, what: 'whether the beat passed' }
    if (to !== other.to) return { beat: name, tick: tick + 1, what: 'whether the beat had ended' }
    if (a.hashes[index] !== b.hashes[index]) return { beat: name, tick, what: 'the hash at the end of the beat' }
  }
  return undefined
}
