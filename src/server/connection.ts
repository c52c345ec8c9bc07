import { connect, type Socket } from 'node:net'
import { askBlocking } from './blocking.ts'
import { ADDRESS_VARIABLE, type Answer, type Question, type Questions, type Visitor } from './protocol.ts'
import { frame, onMessage } from './wire.ts'

type About<Kind extends keyof Questions> = Parameters<Questions[Kind]>[0]

/** A page's line to the host. */
export interface Connection {
  readonly visitor: Visitor
  ask<Kind extends keyof Questions>(kind: Kind, about: About<Kind>): Promise<ReturnType<Questions[Kind]>>
  /** Stops the thread until the answer is there, as `importScripts` does. */
  askNow<Kind extends keyof Questions>(kind: Kind, about: About<Kind>): ReturnType<Questions[Kind]>
}

const waiting = new Map<number, { resolve: (answer: Answer) => void; reject: (error: Error) => void }>()
let socket: Socket | undefined
let lastId = 0

function addressOfHost(): string {
  const address = process.env[ADDRESS_VARIABLE]
  if (address) return address
  throw new Error(
    'A page and its files are served by the plugin, which this run does not have. Add `plugins: [playthroughs()]`, ' +
      "from 'vitest-playthrough/plugin', to the Vitest config, and to this project’s if it has a file of its own.",
  )
}

function open(): Socket {
  const opened = connect(addressOfHost())
  onMessage(opened, (answer: Answer) => {
    waiting.get(answer.id)!.resolve(answer)
    waiting.delete(answer.id)
    if (waiting.size === 0) opened.unref()
  })
  let cause: Error | undefined
  opened.on('error', (error) => (cause = error))
  return opened.on('close', () => {
    socket = undefined
    for (const { reject } of waiting.values()) reject(new Error('The server of the game’s files has gone.', { cause }))
    waiting.clear()
  })
}

function send(question: Question): Promise<Answer> {
  return new Promise((resolve, reject) => {
    socket ??= open()
    waiting.set(question.id, { resolve, reject })
    socket.ref().write(frame(question))
  })
}

function valueOf({ value, notices }: Answer): any {
  for (const notice of notices) console.warn(notice)
  return value
}

export function connectAs(visitor: Visitor): Connection {
  return {
    visitor,
    ask: async (kind, about) => valueOf(await send({ id: ++lastId, visitor, kind, about })),
    askNow: (kind, about) => valueOf(askBlocking(addressOfHost(), frame({ id: ++lastId, visitor, kind, about }))),
  }
}
