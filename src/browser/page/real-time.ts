import { prolongTask } from '../portable/drain.ts'
import type { NodeFunctions } from '../protocol.ts'

const PATIENCE_MS = 1000
// Taken now, since the game's takes its place while a page is open.
const requestRealFrame = requestAnimationFrame.bind(globalThis)

export const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => void setTimeout(resolve, milliseconds))

/** Waits for a whole frame of Chromium's own, in which it delivers scrolls, gestures, observations and the ends of animations. */
export const realFrame = (): Promise<void> => new Promise((resolve) => void requestRealFrame(() => setTimeout(resolve)))

export function eventOn(target: EventTarget, ...types: string[]): Promise<Event> {
  return new Promise((resolve) => {
    const heard = new AbortController()
    const hear = (event: Event) => {
      heard.abort()
      resolve(event)
    }
    for (const type of types) target.addEventListener(type, hear, { signal: heard.signal })
  })
}

/** Waits for work that may itself be waiting for a tick. So it gives up, once no file has been on its way for a while. */
export async function patiently(node: NodeFunctions, work: Promise<unknown>, patience = PATIENCE_MS): Promise<void> {
  const ended = work.then(
    () => true,
    () => true,
  )
  while (!(await Promise.race([ended, sleep(patience)]))) if ((await node.quietFor()) >= patience) return
}

/** Stops the clock for such work. */
export const holdClock = (node: NodeFunctions, work: Promise<unknown>, patience?: number): void =>
  prolongTask(patiently(node, work, patience))

export const realNow: () => number = performance.now.bind(performance)
