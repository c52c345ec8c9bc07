import { ORIGIN, type Refusal } from '../../server/protocol.ts'
import { decoded } from '../../server/text.ts'
import type { Faults } from '../faults.ts'
import type { FailedLoad, FileKind } from '../page.ts'
import { endingOf, kindByEnding } from './file-kinds.ts'

const SHOWN_URL = 200
const MOST_REMARKS = 5

/** A URL as a message gives it: the page's own as a path. */
export function shown(url: string): string {
  const text = url.startsWith(`${ORIGIN}/`) ? url.slice(ORIGIN.length) : url
  return text.length > SHOWN_URL ? `${text.slice(0, SHOWN_URL)}…` : text
}

type Why = Pick<FailedLoad, 'url' | 'reason' | 'install' | 'importer'>

/** A file cannot be had, as against one that is there and cannot run. A game may be handed this as a TypeError. */
export class LoadError extends TypeError {
  readonly #why: Why

  constructor(url: string, { reason, install }: Pick<Refusal, 'reason' | 'install'>, importer?: string) {
    super(`${importer ? `${importer} imports` : 'Failed to fetch'} ${shown(url)}: ${reason}`)
    // The message has the place. The stack would have only the loader's own.
    this.stack = String(this)
    this.#why = { url, reason, install, importer }
  }

  get why(): Why {
    return this.#why
  }
}

/** What a page could not load. */
export class FailedLoads {
  /** By URL, the latest last. */
  readonly all = new Map<string, FailedLoad>()
  /** The images and sounds that have been asked for, by what the formats of one have in common. */
  readonly #formats = new Map<string, Set<string>>()
  readonly #faults: Faults

  constructor(faults: Faults) {
    this.#faults = faults
  }

  /** Call this as the load lands, so that it is told on the same tick in every run. Other errors are passed over. */
  report(errors: unknown, file: FileKind, more: Pick<FailedLoad, 'isAwaited' | 'replacedBy'> = {}): void {
    const loads = [errors].flat().flatMap((error): FailedLoad[] => {
      if (!(error instanceof LoadError)) return []
      const { url } = error.why
      const isOwn = URL.parse(url)?.origin === ORIGIN
      return [{ kind: 'failed-load', ...error.why, name: decoded(shown(url)), file, isOwn, ...more }]
    })
    for (const load of loads) {
      this.all.delete(load.url)
      this.all.set(load.url, load)
    }
    for (const load of loads) {
      const other = [...(this.#formatsOf(load.url) ?? [])].find((url) => !this.all.has(url))
      load.replacedBy ??= other && shown(other)
      this.#faults.add(load)
    }
  }

  /**
   * Takes note of a request. A game that asks for `a.mp3` when it hears that there is no `a.ogg` does so within that
   * tick, and so before the fault is judged.
   */
  asked(url: string): void {
    const formats = this.#formatsOf(url)
    if (!formats || formats.has(url)) return
    for (const other of formats) {
      const failed = this.all.get(other)
      if (failed) failed.replacedBy ??= shown(url)
    }
    formats.add(url)
  }

  /** The latest, as lines of a failure. */
  remarks(): string[] {
    const lines = [...this.all.values()].map(({ name, reason }) => `failed to load ${name}: ${reason}`)
    const earlier = lines.length - MOST_REMARKS
    return [...(earlier > 0 ? [`${earlier} earlier loads failed, and then:`] : []), ...lines.slice(-MOST_REMARKS)]
  }

  #formatsOf(url: string): Set<string> | undefined {
    if (!/^https?:/.test(url) || !URL.canParse(url)) return undefined
    // Howler's first choice for a sound is WebM.
    const kind = kindByEnding(url)?.replace('video', 'sound')
    if (kind !== 'image' && kind !== 'sound') return undefined
    const { origin, pathname } = new URL(url)
    const stem = `${kind} ${origin}${pathname.slice(0, -endingOf(url).length)}`
    if (!this.#formats.has(stem)) this.#formats.set(stem, new Set())
    return this.#formats.get(stem)
  }
}
