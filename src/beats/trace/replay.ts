import { toFailure } from '../../drivers/failure.ts'
import type { Run } from '../../drivers/run.ts'
import { TapePlayer } from '../../drivers/tape.ts'
import { seconds } from '../../text/wording.ts'
import type { Recorder } from './recorder.ts'
import { Snapshotter, type Snapshot } from './snapshot.ts'
import type { TraceHost } from './trace.ts'

const MOST_MILLISECONDS = 30_000

/**
 * Boots the game again and feeds it the tape, for snapshots of these ticks. Only those are given that come before a
 * checkpoint at which the replay still looked as the run did.
 */
export async function replay(recorder: Recorder, ticks: Set<number>, host: TraceHost): Promise<Snapshot[]> {
  const { tape, checkpoints, notes } = recorder
  const lastTick = checkpoints.at(-1)?.tick ?? 0
  if (![...ticks].some((tick) => tick <= lastTick)) return []

  const session = host.newSession()
  const elapsed = host.startStopwatch()
  const taken: Snapshot[] = []
  let player: TapePlayer
  let snapshotter: Snapshotter
  let passed = 0

  function follow(run: Run) {
    player = new TapePlayer(tape, run)
    snapshotter = new Snapshotter(run, notes)
    const afterTick = () => {
      if (!ticks.has(run.ticks)) return
      const snapshot = snapshotter.take()
      snapshotter.addSelectors(snapshot)
      taken.push(snapshot)
    }
    run.events.on('loadingTick', afterTick)
    run.events.on('tick', afterTick)
  }

  /** Whether the replay agrees with each checkpoint that it has come to. */
  function passCheckpoints({ ticks: now }: Run): boolean {
    for (; passed < checkpoints.length && checkpoints[passed].tick <= now; passed++) {
      const { tick, checksum } = checkpoints[passed]
      if (tick !== now || checksum !== snapshotter.take().checksum) return false
    }
    return true
  }

  /** Gives the reason if it stops short. */
  async function play(): Promise<string | undefined> {
    await session.boot(follow)
    const run = session.run!
    return session.watch(async () => {
      while (passCheckpoints(run)) {
        if (run.ticks >= lastTick) return undefined
        if (run.ticks % run.fps < 1 && elapsed() > MOST_MILLISECONDS) return 'the rest would take too long to replay'
        await player.step()
      }
      return 'from there, input alone does not repeat the run. Does a beat change the game directly?'
    })
  }

  const reason = await play().catch((thrown) => {
    // The run's own failure, on its last tick.
    const isExpected = session.run?.ticks === lastTick && !session.run.ended && passCheckpoints(session.run)
    return isExpected ? undefined : `a replay of its input failed: ${toFailure(thrown).facts.what}`
  })
  await session.close()

  const agreed = checkpoints[passed - 1]?.tick ?? 0
  if (reason) notes.add(`There are fewer pictures after ${seconds(agreed / recorder.run.fps)}`, reason)
  return taken.filter(({ tick }) => tick <= agreed)
}
