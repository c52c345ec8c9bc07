import { deserialize } from 'node:v8'
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads'
import type { Answer } from './protocol.ts'

const LONGEST_WAIT_MS = 60_000

/** Sends one question and hands back the answer's bytes, or the reason that there are none. */
const COURIER = `
const { port, signal } = require('node:worker_threads').workerData
port.on('message', ({ address, question }) => {
  const chunks = []
  let held = 0
  const socket = require('node:net').connect(address)
  socket.write(question)
  socket.on('data', (chunk) => {
    chunks.push(chunk)
    held += chunk.length
    if (held >= 4 && held === 4 + Buffer.concat(chunks, 4).readUInt32BE()) socket.destroy()
  })
  socket.on('error', () => (chunks.length = 0))
  socket.on('close', () => {
    port.postMessage(Buffer.concat(chunks).subarray(4))
    Atomics.store(signal, 0, 1)
    Atomics.notify(signal, 0)
  })
})`

let courier: { port: MessagePort; signal: Int32Array } | undefined

function hire() {
  const { port1, port2 } = new MessageChannel()
  const signal = new Int32Array(new SharedArrayBuffer(4))
  new Worker(COURIER, { eval: true, execArgv: [], workerData: { port: port2, signal }, transferList: [port2] }).unref()
  return { port: port1, signal }
}

/** Node cannot wait on a socket, so another thread does, while this one sleeps. */
export function askBlocking(address: string, question: Uint8Array): Answer {
  const { port, signal } = (courier ??= hire())
  Atomics.store(signal, 0, 0)
  port.postMessage({ address, question })
  Atomics.wait(signal, 0, 0, LONGEST_WAIT_MS)
  const bytes = receiveMessageOnPort(port)?.message as Uint8Array | undefined
  if (bytes?.length) return deserialize(bytes) as Answer
  courier = undefined
  throw new Error('The server of the game’s files did not answer.')
}
