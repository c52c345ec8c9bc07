import { createServer } from 'node:net'
import type { Answerer } from './answerer.ts'
import type { Project } from './config.ts'
import { ADDRESS_VARIABLE, broken, type Answer, type Question } from './protocol.ts'
import { listenPrivately } from './socket.ts'
import { frame, onMessage } from './wire.ts'

export interface SiteHost {
  /** What a process or thread that opens pages needs: Node's flags, and its environment. */
  readonly execArgv: string[]
  readonly env: Record<string, string>
  /** Starts Vite now, and not at the first question. */
  warm(): void
  /** Forgets what was made from the files, since one has come or gone. */
  invalidate(): void
  close(): Promise<void>
}

export interface HostOptions extends Project {
  /** A page that the test file `owner` opened depends on `file`, which may not exist. */
  onUse?: (file: string, owner: string) => void
}

/** Serves a project's pages to other processes and threads. The thread that calls this must not open pages itself. */
export function startSiteHost(options: HostOptions): SiteHost {
  let started: Promise<Answerer> | undefined
  const answerer = () => (started ??= import('./answerer.ts').then(({ createAnswerer }) => createAnswerer(options)))

  async function answer(question: Question): Promise<Answer> {
    try {
      return await (await answerer()).answer(question)
    } catch (error) {
      return { id: question.id, value: broken(error instanceof Error ? error.message : String(error)), notices: [] }
    }
  }

  const listening = listenPrivately(
    createServer((socket) => {
      onMessage(socket, (question) => void answer(question).then((reply) => socket.write(frame(reply))))
    }),
  )
  return {
    execArgv: ['--experimental-vm-modules'],
    env: { [ADDRESS_VARIABLE]: listening.address },
    warm: () => void answerer().then((ready) => ready.warm()),
    invalidate: () => void started?.then((ready) => ready.invalidate()),
    async close() {
      await Promise.all([listening.close(), started?.then((ready) => ready.close())])
    },
  }
}
