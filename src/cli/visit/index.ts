import { fork } from 'node:child_process'
import { once } from 'node:events'
import { startSiteHost, type HostOptions } from '../../server/index.ts'
import type { Answer, Errands } from '../worker.ts'

/** Does an errand in a process of its own, since this one serves the game's files and a game takes over the globals. */
export async function inWorker<Name extends keyof Errands>(
  site: HostOptions,
  name: Name,
  task: Parameters<Errands[Name]>[0],
): Promise<Awaited<ReturnType<Errands[Name]>>> {
  const host = startSiteHost(site)
  host.warm()
  const worker = fork(new URL('../cli/worker.js', import.meta.url), {
    execArgv: host.execArgv,
    env: { ...process.env, ...host.env },
    serialization: 'advanced',
  })
  try {
    worker.send({ name, task })
    const lost = once(worker, 'exit').then(([code, signal]) => [
      { error: `The process that played the game ended (${signal ?? code}) without an answer.` },
    ])
    const [answer] = (await Promise.race([once(worker, 'message'), lost])) as [Answer]
    if ('error' in answer) throw new Error(answer.error)
    return answer.value as never
  } finally {
    worker.kill('SIGKILL')
    await host.close()
  }
}
