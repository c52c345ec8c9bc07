import type { Socket } from 'node:net'
import { deserialize, serialize } from 'node:v8'
import { createBirpc, type BirpcReturn } from 'birpc'

const HEADER_BYTES = 4

/** A message as it travels: its length, then its V8 serialisation. */
export function toFrame(message: unknown): Buffer {
  const body = serialize(message)
  const header = Buffer.alloc(HEADER_BYTES)
  header.writeUInt32BE(body.length)
  return Buffer.concat([header, body])
}

export const fromFrame = (frame: Uint8Array): unknown => deserialize(frame.subarray(HEADER_BYTES))

function onFrame(socket: Socket, receive: (frame: Buffer) => void): void {
  let chunks: Buffer[] = []
  let held = 0
  let needed = HEADER_BYTES
  socket.on('data', (chunk: Buffer) => {
    chunks.push(chunk)
    held += chunk.length
    if (held < needed) return
    let rest = Buffer.concat(chunks)
    for (;;) {
      needed = rest.length < HEADER_BYTES ? HEADER_BYTES : HEADER_BYTES + rest.readUInt32BE()
      if (rest.length < needed) break
      receive(rest.subarray(0, needed))
      rest = rest.subarray(needed)
    }
    chunks = rest.length > 0 ? [rest] : []
    held = rest.length
  })
}

/** Offers `functions` to the other end of the socket, and gives the functions that it offers. */
export function rpcOver<Remote extends object>(socket: Socket, functions: object = {}): BirpcReturn<Remote, object> {
  return createBirpc<Remote, object>(functions, {
    post: (frame: Buffer) => socket.write(frame),
    on: (receive) => onFrame(socket, receive),
    serialize: toFrame,
    deserialize: fromFrame,
    timeout: -1,
  })
}
