import { setTimeout as sleep } from 'node:timers/promises'
import type { CDPSession } from 'playwright-core'

const LOOK_MS = 500
/** A thread that waits for the GPU uses no CPU time of its own, and is given this many times as long. */
const PATIENCE_WHEN_BLOCKED = 9
const PAUSE_MS = 5000

const timeout = (milliseconds: number) => sleep(milliseconds, undefined, { ref: false })

/** Stops a callback that never returns. The page says that it is alive for as long as its event loop turns. */
export class Watchdog {
  readonly #session: CDPSession
  readonly #seconds: number
  readonly #scripts = new Map<string, string>()
  readonly #closed = new AbortController()
  #signs = 0

  constructor(session: CDPSession, seconds: number) {
    this.#session = session
    this.#seconds = seconds
  }

  onAlive(): void {
    this.#signs++
  }

  /** `onStopped` gets the callback's stack. `onLost` is for a thread that cannot even be stopped. */
  async start(onStopped: (stack: string) => void, onLost: () => void): Promise<void> {
    if (this.#seconds === 0) return
    // A thread that is stuck can no longer be asked for these.
    this.#session.on('Debugger.scriptParsed', ({ scriptId, url }) => this.#scripts.set(scriptId, url))
    await this.#session.send('Debugger.enable')
    await this.#session.send('Debugger.setBreakpointsActive', { active: false })
    await this.#session.send('Performance.enable')
    // It ends with the tab.
    this.#watch(onStopped, onLost).catch(() => {})
  }

  close(): void {
    this.#closed.abort()
  }

  async #watch(onStopped: (stack: string) => void, onLost: () => void) {
    for (;;) {
      const signs = this.#signs
      await this.#wait(2 * LOOK_MS)
      if (this.#signs !== signs) continue
      const [began, used] = [performance.now(), await this.#cpuSeconds()]
      const isOverdue = () => performance.now() - began > 1000 * this.#seconds * PATIENCE_WHEN_BLOCKED
      const hasUsedAll = async () => (await this.#cpuSeconds()) - used >= this.#seconds - 1
      while (this.#signs === signs && !isOverdue() && !(await hasUsedAll())) await this.#wait(LOOK_MS)
      if (this.#signs !== signs) continue
      const stack = await Promise.race([this.#stop(), timeout(PAUSE_MS + 1000 * this.#seconds)])
      if (stack === undefined) return onLost()
      onStopped(stack)
    }
  }

  #wait(milliseconds: number): Promise<undefined> {
    return sleep(milliseconds, undefined, { signal: this.#closed.signal })
  }

  /** NaN if the thread does not say. */
  async #cpuSeconds(): Promise<number> {
    const answer = await Promise.race([this.#session.send('Performance.getMetrics'), timeout(PAUSE_MS)])
    return answer?.metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN
  }

  async #stop(): Promise<string> {
    const session = this.#session
    const paused = new Promise<string[]>((resolve) =>
      session.once('Debugger.paused', ({ callFrames }) => {
        const frames = callFrames.map(({ functionName, location: { scriptId, lineNumber, columnNumber = 0 } }) => {
          const place = `${this.#scripts.get(scriptId) || '<anonymous>'}:${lineNumber + 1}:${columnNumber + 1}`
          return `    at ${functionName ? `${functionName} (${place})` : place}`
        })
        resolve(frames)
      }),
    )
    await session.send('Debugger.pause')
    const frames = await paused
    await session.send('Debugger.resume', { terminateOnResume: true })
    return frames.join('\n')
  }
}
