import { AsyncResource } from 'node:async_hooks'
import { createServer } from 'node:net'
import { listenPrivately } from '../rpc/listen.ts'
import { rpcOver } from '../rpc/socket.ts'
import type { Project } from './config.ts'
import { devEnvMaker, withEnv } from './dev-env.ts'
import type { ModuleServer } from './module-server.ts'
import { ADDRESS_VARIABLE, broken, type HostFunctions } from './protocol.ts'
import type { Coverage } from './serve-covered.ts'

export interface SiteHost {
  /** What a process or thread that opens pages needs: Node's flags, and its environment. */
  readonly execArgv: string[]
  readonly env: Record<string, string>
  /** Starts Vite now, and not at the first request. */
  warm(): void
  /** Gets ready the page that a test file opened when it last ran. */
  fetchAhead(testFile: string): void
  /** Forgets what was made from the files, since one has come or gone. */
  invalidate(): void
  close(): Promise<void>
}

export interface HostOptions extends Project {
  /** A page that `testFile` opened depends on `file`, which may not exist. */
  onUse?: (file: string, testFile: string) => void
  coverage?: Coverage
}

/** Serves a project's pages to other processes and threads. The thread that calls this must not open pages itself. */
export function startSiteHost(options: HostOptions): SiteHost {
  let started: Promise<ModuleServer> | undefined
  const makeEnv = devEnvMaker()
  let env: NodeJS.ProcessEnv | undefined
  /** The game's config and its plugins must not find out that this process runs tests. */
  const asViteDev = <T>(work: () => Promise<T>) => withEnv((env ??= makeEnv()), work)

  // What the caller does then is its own work, in its own environment.
  const onUse = options.onUse && AsyncResource.bind(options.onUse)

  function start() {
    started ??= import('./module-server.ts').then(({ createModuleServer }) => createModuleServer({ ...options, onUse }))
    return started
  }

  const functions: HostFunctions = {
    async serve(requester, kind, input) {
      try {
        const server = await start()
        return await asViteDev(() => server.serve(requester, kind, input))
      } catch (error) {
        return { value: broken(error instanceof Error ? error.message : String(error)), notices: [] }
      }
    },
  }
  const listening = listenPrivately(createServer((socket) => rpcOver(socket, functions)))

  return {
    execArgv: ['--experimental-vm-modules'],
    env: { [ADDRESS_VARIABLE]: listening.address },
    warm: () => void start().then((server) => asViteDev(() => server.warm())),
    fetchAhead: (testFile) => void start().then((server) => asViteDev(async () => server.fetchAhead(testFile))),
    invalidate: () => void started?.then((server) => server.invalidate()),
    async close() {
      await Promise.all([listening.close(), started?.then((server) => asViteDev(() => server.close()))])
    },
  }
}
