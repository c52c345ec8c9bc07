import type { Fault } from './page.ts'

export interface Faults {
  /** Faults that nobody has looked at yet, oldest first. */
  readonly pending: Fault[]
  /** What is no fault but may explain a later one, such as the game's `console.warn` lines. Each stands once. */
  readonly remarks: Set<string>
  add(fault: Fault): void
  /** Adds an uncaught error, and tells the page of it. */
  report(error: unknown, during: string): void
  remark(text: string): void
  /** Calls the game's code, and reports what it throws. */
  guard(during: string, call: () => unknown): void
  /** Tells the page of an uncaught error, as a browser does through the window's `error` event. */
  announce?: (error: unknown) => void
}

const MOST_REMARKS = 20

export function createFaults(): Faults {
  let announcing = false
  const faults: Faults = {
    pending: [],
    remarks: new Set(),
    add: (fault) => void faults.pending.push(fault),
    report(error, during) {
      faults.add({ kind: 'uncaught', error, during })
      if (announcing) return
      announcing = true
      faults.announce?.(error)
      announcing = false
    },
    remark(text) {
      faults.remarks.add(text)
      if (faults.remarks.size > MOST_REMARKS) faults.remarks.delete(faults.remarks.values().next().value!)
    },
    guard(during, call) {
      try {
        call()
      } catch (error) {
        faults.report(error, during)
      }
    },
  }
  return faults
}
