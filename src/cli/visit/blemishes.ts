import type { Run } from '../../drivers/run.ts'
import { isAllowed } from '../../health/allowed.ts'
import { isMissing, withoutQuery } from '../../health/missing-files.ts'
import type { FailedLoad, LoggedError, UncaughtError } from '../../page/page.ts'
import { isError, oneLine } from '../../text/wording.ts'
import {
  allowanceForLoad,
  allowanceForLog,
  allowanceForOffline,
  joinSeries,
  type Allowance,
} from '../init/allowances.ts'

const MOST_LINES = 20
const MOST_TEXT = 200
/** What `fetch` and axios reject with. */
const OFFLINE = /^(TypeError: Failed to fetch|(Axios)?Error: Network Error)$/

/** The failed loads and logged errors that a command's visits have met. They fail none of those visits. */
export class Blemishes {
  /** For the definition of each visit. It grows as the game is played. */
  readonly allowErrors: (string | RegExp)[] = []
  readonly #allowances: Allowance[] = []
  readonly #loads = new Map<string, FailedLoad>()
  readonly #logged: LoggedError[] = []

  /** Call this before the health checks subscribe, so that they find each fault allowed. */
  watch(run: Run): void {
    run.events.on('fault', (fault) => {
      if (fault.kind === 'failed-load') this.#meetLoad(fault)
      if (fault.kind === 'logged-error' && !fault.shared && !isAllowed(run, fault.text)) this.#meetLog(fault)
      if (fault.kind === 'uncaught') this.#meetUncaught(run, fault)
    })
  }

  /** The entries that a playthrough needs. A script that can be installed gets none. */
  get allowances(): Allowance[] {
    return joinSeries(this.#allowances)
  }

  /** The command, if one is needed, that installs the scripts which the page takes from a CDN and waits for. */
  get installs(): string[] {
    // The commands differ only by a package whose URL the game puts together as it runs.
    const words = [...this.#loads.values()].filter(isMissing).flatMap(({ install }) => install?.split(' ') ?? [])
    return words.length > 0 ? [[...new Set(words)].join(' ')] : []
  }

  /** The failed loads that fail no run. */
  get harmlessLines(): string[] {
    return bounded([...this.#loads.values()].filter((load) => !isMissing(load)).map(loadLine))
  }

  get lines(): string[] {
    const logged = this.#logged.map(({ method, text }) => `console.${method}: ${text.slice(0, MOST_TEXT)}`)
    const missing = [...this.#loads.values()].filter(isMissing).map(loadLine)
    return [...bounded(missing), ...bounded(logged), ...this.harmlessLines]
  }

  #meetLoad(load: FailedLoad) {
    const earlier = this.#loads.get(withoutQuery(load.url))
    if (earlier && isMissing(earlier)) return
    this.#loads.set(withoutQuery(load.url), load)
    if (!isMissing(load)) return
    const allowance = allowanceForLoad(load)
    this.allowErrors.push(allowance.entry)
    if (!load.install) this.#allowances.push(allowance)
  }

  /** A game may never expect its server to be away. Any other error that it does not catch is its own fault. */
  #meetUncaught(run: Run, { error }: UncaughtError) {
    const text = isError(error) ? `${error.name}: ${error.message}` : ''
    const request = [...this.#loads.values()].findLast((load) => !load.isOwn && !isMissing(load))
    if (!request || !OFFLINE.test(text) || isAllowed(run, text)) return
    const allowance = allowanceForOffline(text, request)
    this.allowErrors.push(allowance.entry)
    this.#allowances.push(allowance)
  }

  #meetLog(logged: LoggedError) {
    const allowance = allowanceForLog(logged)
    this.#logged.push(logged)
    this.allowErrors.push(allowance.entry)
    this.#allowances.push(allowance)
  }
}

const loadLine = ({ name, reason }: FailedLoad) => `failed to load ${name}: ${reason}`

function bounded(lines: string[]): string[] {
  const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : []
  return [...lines.slice(0, MOST_LINES).map(oneLine), ...rest]
}
