import { toFailure } from '../../drivers/failure.ts'

export const NO_PICTURE = 'A picture could not be drawn'

/** What is missing from a trace, and why. A part that fails costs a note, never the trace or the verdict. */
export class Notes {
  readonly #bySubject = new Map<string, string>()

  get lines(): string[] {
    return [...this.#bySubject].map(([subject, why]) => `${subject}: ${why}`)
  }

  add(subject: string, why: string): void {
    this.#bySubject.set(subject, why)
  }

  attemptNow<T>(subject: string, work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      this.add(subject, toFailure(error).reason)
      return undefined
    }
  }

  async attempt<T>(subject: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work()
    } catch (error) {
      this.add(subject, toFailure(error).reason)
      return undefined
    }
  }
}
