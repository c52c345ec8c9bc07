import type { Memory } from './memory.ts'

export interface Orders {
  /** Counts turns of the watched thread's event loop. */
  heartbeat: Int32Array
  /** The milliseconds of stillness to allow, or 0 while there is nothing to watch. */
  limit: Int32Array
  /** The megabytes of heap, and of typed arrays, at which a callback is stopped. */
  memoryLimits: Int32Array
  /** 1 from when a callback is stopped until the thread has read of it. */
  stopping: Int32Array
  /** The share of the time allowed after which the thread is asked whether a route is what it waits for. */
  routeShare: number
  /** The event that `process` is to emit while a long callback is at work. */
  busyEvent: string
  threadId: number
}

export type Alarm =
  /** The heartbeat has stood at this count for the time allowed. */
  | { kind: 'still'; beat: number }
  /** The same, for the time that a route is allowed. */
  | { kind: 'slow'; beat: number }
  /** The process has grown. */
  | { kind: 'grown' }
  /** A callback has been cut short, for its time or else for this use of memory. */
  | { kind: 'stopped'; stack: string; memory?: Memory }

/** The watchdog thread's whole program. It is started from this function's text, so it can use nothing outside it. */
export async function watchdog(): Promise<void> {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads')
  const { setTimeout: sleep } = process.getBuiltinModule('node:timers/promises')
  const { heartbeat, limit, memoryLimits, stopping, routeShare, busyEvent, threadId } = workerData as Orders
  const LOOK_MS = 100
  const ANSWER_MS = 1500
  /** A callback that has run this long, or has made the process grow this much, has its memory looked at. */
  const LONG_MS = 1000
  const GROWTH_BYTES = 64 * 2 ** 20
  /** Less CPU time than this between two looks is the watchdog's own. */
  const IDLE_MS = 5
  /** A thread that is blocked uses no CPU time. It is given this many times the real time. */
  const PATIENCE = 10
  const raise = (alarm: Alarm) => parentPort!.postMessage(alarm)
  // Waiting for the inspector does not keep a thread alive, but listening to its port does.
  parentPort!.on('message', () => {})

  type Post = (method: string, params?: object) => Promise<any>

  /** Through the inspector, which can interrupt a thread that never yields. */
  async function connect(): Promise<{ post: Post; close: () => void }> {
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

  async function evaluate(post: Post, code: string): Promise<any> {
    return (await post('Runtime.evaluate', { expression: `(() => { ${code} })()`, returnByValue: true }))?.result?.value
  }

  async function cutShort(post: Post, memory?: Memory) {
    const readStack = `const { stackTraceLimit } = Error; Error.stackTraceLimit = 30
      try { return new Error().stack } finally { Error.stackTraceLimit = stackTraceLimit }`
    let stack = ''
    // A loop of promises may be caught between two of its microtasks, with no frame of its own on the stack.
    for (let look = 0; look < 50 && !stack.includes('/'); look++)
      stack = String((await evaluate(post, readStack)) ?? '')
    // This outdates an earlier alarm, which the thread has yet to read.
    Atomics.add(heartbeat, 0, 1)
    Atomics.store(stopping, 0, 1)
    raise({ kind: 'stopped', stack, memory })
    await Promise.race([post('Runtime.terminateExecution'), sleep(ANSWER_MS)])
  }

  /** Looks at the callback that began at this heartbeat, and stops it if it has had its time or its memory. */
  async function inspect(beat: number, isOverdue: boolean) {
    const { post, close } = await connect()
    const memory: Memory | undefined = await evaluate(
      post,
      `process.emit(${JSON.stringify(busyEvent)})
      const { used_heap_size, external_memory } = process.getBuiltinModule('node:v8').getHeapStatistics()
      return { heap: used_heap_size / 2 ** 20, buffers: external_memory / 2 ** 20 }`,
    )
    const isOver = memory && (memory.heap > memoryLimits[0] || memory.buffers > memoryLimits[1])
    const isSame = Atomics.load(heartbeat, 0) === beat && Atomics.load(limit, 0) > 0
    if (isSame && (isOver || isOverdue)) await cutShort(post, isOver ? memory : undefined)
    close()
  }

  function cpuTime(): number {
    const { user, system } = process.cpuUsage()
    return (user + system) / 1000
  }

  let last = { beat: 0, cpu: cpuTime() }
  let size = process.memoryUsage.rss()
  // Stillness is counted in looks, not read from a clock, so a machine that sleeps is no hang.
  let still = { real: 0, cpu: 0, hasGrown: false }
  for (; ; await sleep(LOOK_MS)) {
    const [beat, allowed, cpu] = [Atomics.load(heartbeat, 0), Atomics.load(limit, 0), cpuTime()]
    const [isStill, worked] = [beat === last.beat && allowed > 0, cpu - last.cpu]
    last = { beat, cpu }
    const rss = process.memoryUsage.rss()
    const hasGrown = allowed > 0 && rss > size + GROWTH_BYTES
    size = hasGrown ? rss : Math.min(size, rss)
    if (!isStill) {
      if (hasGrown || still.hasGrown) raise({ kind: 'grown' })
      still = { real: 0, cpu: 0, hasGrown: false }
      continue
    }

    still.real += LOOK_MS
    still.cpu += worked
    still.hasGrown ||= hasGrown
    const hasJustPassed = (time: number) => still.real >= time && still.real - LOOK_MS < time
    if (hasJustPassed(allowed * routeShare)) raise({ kind: 'slow', beat })
    if (hasJustPassed(allowed)) raise({ kind: 'still', beat })
    // A thread that cannot answer is in a callback. On a starved machine that may have had little of the real time.
    const isOverdue = still.real >= allowed + ANSWER_MS && (still.cpu >= allowed || still.real >= PATIENCE * allowed)
    if (isOverdue || (worked > IDLE_MS && (still.hasGrown || still.real >= LONG_MS))) await inspect(beat, isOverdue)
  }
}
