// In a real page, the build puts this in the place of src/page/clock/drain.ts.

export const heartbeat = new Int32Array(1)

const channel = new MessageChannel()
const waiting: (() => void)[] = []
const unsettled = new Set<Promise<unknown>>()
channel.port1.onmessage = () => waiting.shift()!()

/** Waits until every microtask has run. A timer would be held to 4 ms. */
export function drain(): Promise<void> {
  heartbeat[0]++
  channel.port2.postMessage(null)
  return new Promise((resolve) => waiting.push(resolve))
}

/** Makes the task that is running last until `work` is done, so that no game time passes meanwhile. */
export function prolongTask(work: Promise<unknown>): void {
  const ended: Promise<unknown> = work.catch(() => {}).then(() => unsettled.delete(ended))
  unsettled.add(ended)
}

export async function endTask(): Promise<void> {
  await drain()
  while (unsettled.size > 0) {
    await Promise.all(unsettled)
    await drain()
  }
}
