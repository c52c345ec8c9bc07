import { AsyncResource } from 'node:async_hooks'
import { once } from 'node:events'
import { Agent, createServer as createHttpServer, request, type IncomingMessage } from 'node:http'
import { buffer } from 'node:stream/consumers'
import type { UserConfig, ViteDevServer } from 'vite'
import { asQuietServer } from './config.ts'
import type { FileRequest, Reply } from './protocol.ts'
import { listenPrivately, type Listening } from '../rpc/listen.ts'
import { createServer } from './vite.ts'

/** The game's own Vite dev server. */
export interface DevServer {
  readonly vite: ViteDevServer
  /** What its middlewares, the plugins' among them, answer. `request.url` is a path. */
  request(request: FileRequest): Promise<Reply>
  close(): Promise<void>
}

const NOT_FOUND: Reply = { status: 404, headers: {}, bytes: new Uint8Array() }
/** A local socket refuses connections beyond its backlog, so the rest of a flood of requests waits its turn. */
const MOST_CONNECTIONS = 32

export async function startDevServer(settings: UserConfig): Promise<DevServer> {
  const vite = await createServer(asQuietServer(settings))
  const agent = new Agent({ maxSockets: MOST_CONNECTIONS })
  // So that the middlewares see the environment that the server was made in.
  const handle = AsyncResource.bind(vite.middlewares)
  let listening: Listening | undefined
  return {
    vite,
    async request({ url: path, method, headers, body }) {
      // This one starts a program.
      if (/__open-in-editor/i.test(path)) return NOT_FOUND
      listening ??= listenPrivately(createHttpServer(handle))
      const sent = request({ socketPath: listening.address, path, method, headers, agent }).end(body)
      const [response] = (await once(sent, 'response')) as [IncomingMessage]
      const { date: _date, connection: _connection, 'keep-alive': _keepAlive, ...kept } = response.headers
      const texts = Object.entries(kept).map(([name, value]) => [name, String(value)] as const)
      return { status: response.statusCode!, headers: Object.fromEntries(texts), bytes: await buffer(response) }
    },
    async close() {
      // A plugin stops its timers on this.
      vite.httpServer?.emit('close')
      await Promise.all([listening?.close(), vite.close()])
    },
  }
}
