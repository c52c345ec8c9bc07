import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import type { Server, Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export interface Listening {
  address: string
  close(): Promise<void>
}

/** A socket's path may be 104 bytes long on macOS, and our part of it is under 30. */
const LONGEST_FOLDER = 70

/** Listens on a named pipe, or a socket in a folder that only this user can read. It keeps no process alive. */
export function listenPrivately(server: Server): Listening {
  const isPipe = process.platform === 'win32'
  const folder = Buffer.byteLength(tmpdir()) > LONGEST_FOLDER ? '/tmp' : tmpdir()
  const address = isPipe
    ? `\\\\.\\pipe\\playthrough-${randomBytes(12).toString('hex')}`
    : join(mkdtempSync(join(folder, 'playthrough-')), 'site')
  const remove = () => isPipe || rmSync(dirname(address), { recursive: true, force: true })
  const sockets = new Set<Socket>()
  server.on('connection', (socket: Socket) => {
    sockets.add(socket.unref())
    // A worker may be ended at any moment.
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket))
  })
  server.listen(address).unref()
  process.once('exit', remove)
  return {
    address,
    async close() {
      process.off('exit', remove)
      const closed = once(server.close(), 'close')
      for (const socket of sockets) socket.destroy()
      await closed
      remove()
    },
  }
}
