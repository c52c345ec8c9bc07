import { setInterval } from 'node:timers'
import { heartbeat } from '../page/clock/drain.ts'
import { variantsOf } from '../session/node/variants.ts'
import { createLoader } from './load.ts'
import { playJob } from './play.ts'
import type { Fetched, Job, Listing, Played, Report, Setting } from './protocol.ts'

const PULSE_MS = 500

const report = (message: Report) => void process.send!(message)

// Ctrl-C reaches the whole process group. The parent decides what becomes of its workers, and they go when it does.
process.on('SIGINT', () => {}).on('disconnect', () => process.exit(1))

let lastBeat = 0
setInterval(() => {
  if (heartbeat[0] !== lastBeat) report({ kind: 'alive' })
  lastBeat = heartbeat[0]
}, PULSE_MS).unref()

const asked = new Map<number, (answer: Fetched) => void>()
let lastId = 0
process.on('message', (message: Fetched) => message.kind === 'fetched' && asked.get(message.id)?.(message))

async function fetchModule(url: string, importer?: string): Promise<object> {
  const id = ++lastId
  const answer = await new Promise<Fetched>((resolve) => {
    asked.set(id, resolve)
    report({ kind: 'fetch', id, url, importer })
  })
  asked.delete(id)
  if ('error' in answer) throw new Error(answer.error)
  return answer.module
}

let loader: ReturnType<typeof createLoader> | undefined
const load = (setting: Setting, file: string) => (loader ??= createLoader(fetchModule, setting))(file)

/** An error's message does not survive the way to the parent, so it is returned. */
export type Answer<T> = { value: T } | { error: string }

const answer = <T>(work: Promise<T>): Promise<Answer<T>> =>
  work.then(
    (value) => ({ value }),
    (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
  )

export function list({ setting, file }: { setting: Setting; file: string }): Promise<Answer<Listing>> {
  return answer(
    load(setting, file).then(({ playthroughs, tests }) => ({
      tests,
      playthroughs: playthroughs.map(({ name, beats, definition }, index) => {
        return {
          file,
          index,
          name,
          beats: beats.map((beat) => beat.name),
          variants: variantsOf(definition, setting.launch.root),
        }
      }),
    })),
  )
}

export function play({ setting, job }: { setting: Setting; job: Job }): Promise<Answer<Played>> {
  return answer(
    playJob(
      job,
      () => load(setting, job.playthrough.file),
      (result) => report({ kind: 'beat', result }),
    ),
  )
}
