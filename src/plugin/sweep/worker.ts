import { setInterval } from 'node:timers'
import { heartbeat } from '../../page/clock/drain.ts'
import { connectToParent, rethrowMessage } from '../../rpc/in-worker.ts'
import { BUSY_EVENT } from '../../session/node/backstop/index.ts'
import { variantsOf } from '../../session/node/variants.ts'
import { playJob } from '../../sweep/play.ts'
import type { ParentFunctions, Setting, WorkerTasks } from '../../sweep/protocol.ts'
import { createLoader } from './load.ts'

const PULSE_MS = 500

const parent = connectToParent<ParentFunctions>()

// Ctrl-C reaches the whole process group. The parent decides what becomes of its workers.
process.on('SIGINT', () => {})

let lastHeartbeat = 0
setInterval(() => {
  if (heartbeat[0] !== lastHeartbeat) void parent.onAlive.asEvent()
  lastHeartbeat = heartbeat[0]
}, PULSE_MS).unref()
// On a starved machine one callback may take long, and no timer runs meanwhile.
process.on(BUSY_EVENT, () => void parent.onAlive.asEvent())

let loader: ReturnType<typeof createLoader> | undefined

function load(setting: Setting, file: string) {
  loader ??= createLoader(parent.fetchModule, setting)
  return loader(file)
}

export const list: WorkerTasks['list'] = async ({ setting, file }) => {
  const collected = await load(setting, file).catch(rethrowMessage)
  const playthroughs = collected.playthroughs.map(({ name, beats, definition }, index) => ({
    file,
    index,
    name,
    beats: beats.map((beat) => beat.name),
    variants: variantsOf(definition, setting.launch.root),
  }))
  return { playthroughs, tests: collected.tests }
}

export const play: WorkerTasks['play'] = ({ setting, job }) =>
  playJob(
    job,
    () => load(setting, job.playthrough.file),
    (result) => void parent.onBeat.asEvent(result),
  ).catch(rethrowMessage)

export const explore: WorkerTasks['explore'] = async ({ setting, task, job }) => {
  const tasks = await import('../../explore/worker.ts')
  const work = tasks[task as keyof typeof tasks]
  return work(job as never, () => load(setting, job.playthrough.file)).catch(rethrowMessage)
}
