import { WorkerProcess } from '../rpc/worker-process.ts'
import { startSiteHost, type HostOptions } from '../server/index.ts'
import type * as worker from './worker.ts'

type Tasks = typeof worker

/** Runs a task in a process of its own, since this one serves the game's files and a game takes over the globals. */
export async function inWorker<Name extends keyof Tasks>(
  site: HostOptions,
  name: Name,
  input: Parameters<Tasks[Name]>[0],
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const host = startSiteHost(site)
  host.warm()
  const child = new WorkerProcess<Tasks>({
    entry: new URL('../cli/worker.js', import.meta.url),
    execArgv: host.execArgv,
    env: { ...process.env, ...host.env },
  })
  try {
    return await child.run(name, input)
  } finally {
    await child.close()
    await host.close()
  }
}
