import { onTestFinished } from 'vitest'
import { Attempt } from '../../../src/beats/attempt.ts'
import { collectBeats } from '../../../src/beats/script.ts'
import { Recorder } from '../../../src/beats/trace/recorder.ts'
import { finishRecording } from '../../../src/beats/trace/recording.ts'
import { nodeHost } from '../../../src/session/node/host.ts'
import { Session } from '../../../src/session/session.ts'

export const VARIANT = { seed: '1', fps: 60 }
export const LANE = { page: 'tests/synthetic/trace/lane.html' }

/** Plays a script in this process, and makes its trace. `replays` counts the times that the game was booted again. */
export async function record(game, script, { isThorough = false, startStopwatch = () => () => 0 } = {}) {
  const beats = collectBeats('traced', script)
  const attempt = new Attempt(game, VARIANT, beats, { ...nodeHost, countAssertions: () => 0 })
  const { session, results } = attempt
  onTestFinished(() => session.close())
  let recorder
  await attempt.boot((run) => (recorder = new Recorder(run, { isThorough })))
  for (const index of beats.keys()) if (!attempt.failed) await attempt.play(index)

  let replays = 0
  const newSession = () => {
    replays++
    return new Session(game, VARIANT, nodeHost)
  }
  const recording = await finishRecording({ recorder, session, results }, { newSession, startStopwatch })
  const pictures = recording.shots.filter(({ png }) => png).map(({ tick }) => tick)
  return { ...recording, results, pictures, replays, ends: results.map(({ to }) => Math.round(to * 60)) }
}
