// What the commands that play many runs share.

/** Such a name after --json was meant as a file to play. */
const SCRIPT = /\.[cm]?[jt]sx?$/i

export const INTERRUPTED = 130

export function checkReportName(json: string | undefined): void {
  if (json && SCRIPT.test(json))
    throw new Error(`--json takes the file to write, and ${JSON.stringify(json)} is the name of a script.`)
}

export function wholeNumber(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined
  if (/^[1-9]\d{0,5}$/.test(value)) return Number(value)
  throw new Error(`${flag} takes a whole number above 0, not ${JSON.stringify(value)}.`)
}

/** Aborts on Ctrl-C. Call it once Vitest has started, whose own listeners would exit before anything is printed. */
export function interruption(): AbortSignal {
  const interrupt = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.removeAllListeners(signal)
    process.on(signal, () => interrupt.abort())
  }
  return interrupt.signal
}
