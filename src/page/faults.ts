/** An error that the game did not catch. */
export interface Fault {
  error: unknown
  /** What was running: 'a timer', 'a keydown listener'. */
  during: string
}

export interface Faults {
  /** Faults that nobody has looked at yet, oldest first. */
  readonly uncaught: Fault[]
  /** What is no fault but may explain a later one, such as the game's `console.error` lines. Each stands once. */
  readonly remarks: Set<string>
  report(error: unknown, during: string): void
  remark(text: string): void
  /** Calls the game's code, and reports what it throws. */
  guard(during: string, call: () => unknown): void
  /** Tells the page of each fault, as a browser does through the window's `error` event. */
  announce?: (error: unknown) => void
}

const MOST_REMARKS = 20

export function createFaults(): Faults {
  let announcing = false
  const faults: Faults = {
    uncaught: [],
    remarks: new Set(),
    report(error, during) {
      faults.uncaught.push({ error, during })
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
