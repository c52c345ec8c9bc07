import type { Socket } from 'node:net'
import { deserialize, serialize } from 'node:v8'

const HEADER = 4

/** A message as it travels: its length, then its V8 serialisation. */
export function frame(message: unknown): Buffer {
  const body = serialize(message)
  const header = Buffer.alloc(HEADER)
  header.writeUInt32BE(body.length)
  return Buffer.concat([header, body])
}

export function onMessage(socket: Socket, receive: (message: any) => void): void {
  let chunks: Buffer[] = []
  let held = 0
  let needed = HEADER
  socket.on('data', (chunk: Buffer) => {
    chunks.push(chunk)
    held += chunk.length
    if (held < needed) return
    let rest = Buffer.concat(chunks)
    for (;;) {
      needed = rest.length < HEADER ? HEADER : HEADER + rest.readUInt32BE()
      if (rest.length < needed) break
      receive(deserialize(rest.subarray(HEADER, needed)))
      rest = rest.subarray(needed)
    }
    chunks = rest.length > 0 ? [rest] : []
    held = rest.length
  })
}
