import { connect } from 'node:net'
import { callBlocking } from '../rpc/blocking.ts'
import { rpcOver } from '../rpc/socket.ts'
import { ModuleCache } from './module-cache.ts'
import {
  ADDRESS_VARIABLE,
  isRefusal,
  type Answer,
  type HostFunctions,
  type Input,
  type Kind,
  type Output,
  type Requester,
} from './protocol.ts'

/** A page's line to the host. */
export interface Connection {
  ask<K extends Kind>(kind: K, input: Input<K>): Promise<Output<K>>
  /** Stops the thread until the answer is there, as `importScripts` does. */
  askNow<K extends Kind>(kind: K, input: Input<K>): Output<K>
}

/** What a test runner wants to know of the pages that its tests open. */
export interface Observer {
  /** The test file that is running. In watch mode it is run again when a file of its game changes. */
  testFile(): string | undefined
  /** `file` is from the Vite root. */
  onScript(file: string, kind: 'module' | 'classic'): void
}

let observer: Observer | undefined

export function observePages(next: Observer): void {
  observer = next
}

function addressOfHost(): string {
  const address = process.env[ADDRESS_VARIABLE]
  if (address) return address
  throw new Error(
    'A page and its files are served by the plugin, which this run does not have. Add `plugins: [playthroughs()]`, ' +
      "from 'vitest-playthrough/plugin', to the Vitest config, and to this project’s if it has a file of its own.",
  )
}

/** All the pages of a thread share one socket, which keeps the thread alive only while an answer is awaited. */
let serve: HostFunctions['serve'] | undefined

function connectToHost(): HostFunctions['serve'] {
  const socket = connect(addressOfHost())
  const host = rpcOver<HostFunctions>(socket)
  let cause: Error | undefined
  socket.on('error', (error) => (cause = error))
  socket.on('close', () => {
    serve = undefined
    host.$close(new Error('The server of the game’s files has gone.', { cause }))
  })
  let awaited = 0
  return async (requester, kind, input) => {
    awaited++
    socket.ref()
    try {
      return (await host.serve(requester, kind, input)) as Answer<typeof kind>
    } finally {
      if (--awaited === 0) socket.unref()
    }
  }
}

export function connectAs(page: Omit<Requester, 'testFile'>): Connection {
  const requester: Requester = { ...page, testFile: observer?.testFile() }
  const modules = new ModuleCache(requester)

  function receive<K extends Kind>({ value, notices }: Answer<K>): Output<K> {
    for (const notice of notices) console.warn(notice)
    const output: Output<Kind> = value
    if (isRefusal(output)) return value
    if ('filesVersion' in output) modules.useVersion(output.filesVersion)
    if ('format' in output) observer?.onScript(output.file, 'module')
    if ('scriptFile' in output && output.scriptFile) observer?.onScript(output.scriptFile, 'classic')
    return value
  }

  async function askHost<K extends Kind>(kind: K, input: Input<K>): Promise<Answer<K>> {
    serve ??= connectToHost()
    return serve(requester, kind, input)
  }

  async function askForModule(url: string): Promise<Answer<'module'>> {
    const cached = modules.get(url)
    if (cached) return { value: cached, notices: [] }
    const answer = await askHost('module', url)
    if (!isRefusal(answer.value)) modules.set(url, answer.value)
    return answer
  }

  return {
    async ask(kind, input) {
      const answer = await (kind === 'module' ? askForModule(input as string) : askHost(kind, input))
      return receive(answer as Answer<typeof kind>)
    },
    askNow: (kind, input) =>
      receive(callBlocking<Answer<typeof kind>>(addressOfHost(), 'serve', [requester, kind, input])),
  }
}
