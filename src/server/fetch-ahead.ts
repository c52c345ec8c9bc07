import { join } from 'node:path'
import { CACHE_FOLDER, digestOf, readEntry, writeEntry } from '../cache/disk.ts'
import { attributeOf, scriptsOf } from './markup.ts'
import { isRefusal, ORIGIN, type Input, type Kind, type Output, type Requester } from './protocol.ts'

type Ask = <K extends Kind>(requester: Requester, kind: K, input: Input<K>) => Promise<Output<K>>

const fileFor = (testFile: string) => join(CACHE_FOLDER, 'pages', digestOf(testFile))

/**
 * Has Vite transform a test file's game while its worker starts. Only the page's address is kept from the last run, and the
 * answers are thrown away, so a stale entry costs time and nothing else.
 */
export class FetchAhead {
  readonly #ask: Ask
  readonly #remembered = new Set<string>()
  #work = Promise.resolve()
  #isStopped = false

  constructor(ask: Ask) {
    this.#ask = ask
  }

  /** The first page that a test file opens is the one that it waits for. */
  remember({ testFile, ...page }: Requester): void {
    if (!testFile || this.#remembered.has(testFile)) return
    this.#remembered.add(testFile)
    writeEntry(fileFor(testFile), testFile, Buffer.from(JSON.stringify(page)))
  }

  fetchFor(testFile: string): void {
    const entry = readEntry(fileFor(testFile), testFile)
    if (!entry) return
    // What goes wrong here goes wrong again for the page, which reports it.
    this.#work = this.#work.then(() => this.#fetchPage(JSON.parse(entry.toString()) as Requester)).catch(() => {})
  }

  stop(): Promise<void> {
    this.#isStopped = true
    return this.#work
  }

  async #fetchPage(requester: Requester) {
    if (this.#isStopped) return
    const page = await this.#ask(requester, 'page', '')
    if (isRefusal(page)) return
    const scripts = scriptsOf(page.markup).filter((script) => attributeOf(script, 'type') === 'module')
    const urls = new Set(
      scripts.map((script) => URL.parse(attributeOf(script, 'src') ?? 'data:', ORIGIN + page.path)?.href),
    )
    for (const url of urls) {
      if (this.#isStopped || !url?.startsWith(ORIGIN)) continue
      const source = await this.#ask(requester, 'module', url)
      if (isRefusal(source)) continue
      for (const [specifier, use] of source.imports) {
        if (use.eager && (use.url || /^[./]/.test(specifier))) urls.add(use.url ?? new URL(specifier, source.url).href)
      }
    }
  }
}
