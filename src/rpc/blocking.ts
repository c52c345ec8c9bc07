import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads'
import { fromFrame, toFrame } from './socket.ts'

const LONGEST_WAIT_MS = 60_000

/** Writes one frame to a socket and posts the frame that comes back, or no bytes if the socket fails. */
const RELAY_SOURCE = `
const { port, signal } = require('node:worker_threads').workerData
port.on('message', ({ address, frame }) => {
  const chunks = []
  let held = 0
  const socket = require('node:net').connect(address)
  socket.write(frame)
  socket.on('data', (chunk) => {
    chunks.push(chunk)
    held += chunk.length
    const isWhole = held >= 4 && held === 4 + Buffer.concat(chunks, 4).readUInt32BE()
    if (isWhole) socket.destroy()
  })
  socket.on('error', () => (chunks.length = 0))
  socket.on('close', () => {
    port.postMessage(Buffer.concat(chunks))
    Atomics.store(signal, 0, 1)
    Atomics.notify(signal, 0)
  })
})`

let relay: { port: MessagePort; signal: Int32Array } | undefined

function spawnRelay() {
  const { port1, port2 } = new MessageChannel()
  const signal = new Int32Array(new SharedArrayBuffer(4))
  const workerData = { port: port2, signal }
  new Worker(RELAY_SOURCE, { eval: true, execArgv: [], workerData, transferList: [port2] }).unref()
  return { port: port1, signal }
}

/**
 * Calls a function that `rpcOver` offers at `address`, and lets nothing else run until it has returned. Node cannot
 * wait on a socket, so another thread does, while this one sleeps.
 */
export function callBlocking<Result>(address: string, method: string, args: unknown[]): Result {
  const { port, signal } = (relay ??= spawnRelay())
  Atomics.store(signal, 0, 0)
  // birpc gives only promises, so its request is written out here. It is bundled, so the form cannot change under us.
  port.postMessage({ address, frame: toFrame({ t: 'q', i: 'blocking', m: method, a: args }) })
  Atomics.wait(signal, 0, 0, LONGEST_WAIT_MS)
  const frame = receiveMessageOnPort(port)?.message as Uint8Array | undefined
  if (!frame?.length) {
    relay = undefined
    throw new Error('The server of the game’s files did not answer.')
  }
  const { r: result, e: error } = fromFrame(frame) as { r: Result; e?: Error }
  if (error) throw error
  return result
}
