export interface Orders {
  /** Counts turns of the watched thread's event loop. */
  heartbeat: Int32Array
  /** The milliseconds of stillness to allow, or 0 while there is nothing to watch. */
  limit: Int32Array
  threadId: number
}

/** First the heartbeat at which the thread stands still. If it cannot answer, then where it was when it was stopped. */
export type Alarm = { beat: number } | { stack: string }

/** The watchdog thread's whole program. It is started from this function's text, so it can use nothing outside it. */
export async function watchdog(): Promise<void> {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads')
  const { setTimeout: sleep } = process.getBuiltinModule('node:timers/promises')
  const { heartbeat, limit, threadId } = workerData as Orders
  const LOOK_MS = 250
  const ANSWER_MS = 1500
  // Waiting for the inspector does not keep a thread alive, but listening to its port does.
  parentPort!.on('message', () => {})

  /** Through the inspector, which can interrupt a thread that never yields. */
  async function connect(): Promise<{ post: (method: string, params?: object) => Promise<any>; close: () => void }> {
    const session = new (process.getBuiltinModule('node:inspector/promises').Session)()
    session.connectToMainThread()
    const close = () => session.disconnect()
    if (threadId === 0) return { post: (method, params) => session.post(method, params), close }

    // Only the main thread can be reached directly. It passes messages on to its workers.
    const sessionId = await new Promise<string>((resolve) => {
      session.on('NodeWorker.attachedToWorker', ({ params }) => {
        if (params.workerInfo.title.startsWith(`[worker ${threadId}]`)) resolve(params.sessionId)
      })
      void session.post('NodeWorker.enable', { waitForDebuggerOnStart: false })
    })
    const post = (method: string, params?: object) =>
      new Promise((resolve) => {
        session.once('NodeWorker.receivedMessageFromWorker', (reply) =>
          resolve(JSON.parse(reply.params.message).result),
        )
        void session.post('NodeWorker.sendMessageToWorker', {
          sessionId,
          message: JSON.stringify({ id: 1, method, params }),
        })
      })
    return { post, close }
  }

  async function cutShort() {
    const { post, close } = await connect()
    const expression = `(() => { const { stackTraceLimit } = Error; Error.stackTraceLimit = 30
      try { return new Error().stack } finally { Error.stackTraceLimit = stackTraceLimit } })()`
    let stack = ''
    // A loop of promises may be caught between two of its microtasks, with no frame of its own on the stack.
    for (let look = 0; look < 50 && !stack.includes('/'); look++) {
      stack = String((await post('Runtime.evaluate', { expression }))?.result?.value ?? '')
    }
    // This outdates the first alarm, which the thread has yet to read.
    Atomics.add(heartbeat, 0, 1)
    parentPort!.postMessage({ stack } satisfies Alarm)
    await Promise.race([post('Runtime.terminateExecution'), sleep(ANSWER_MS)])
    close()
  }

  // Stillness is counted in looks, not read from a clock, so a machine that sleeps is no hang.
  for (let still = 0, last = 0; ; await sleep(LOOK_MS)) {
    const [beat, allowed] = [Atomics.load(heartbeat, 0), Atomics.load(limit, 0)]
    still = beat === last && allowed > 0 ? still + LOOK_MS : 0
    last = beat
    if (still === 0 || still < allowed) continue
    parentPort!.postMessage({ beat } satisfies Alarm)
    await sleep(ANSWER_MS)
    if (Atomics.load(heartbeat, 0) === last) await cutShort()
    still = 0
  }
}
