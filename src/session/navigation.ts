import { finalFailure } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { oneLine } from '../text/wording.ts'

/** As many as Chromium follows of HTTP's redirects. */
const MOST_REDIRECTS = 20

/** Replaces a run's page, and keeps its storage. Each page has a random stream of its own, as the seed is no part of a save. */
export class Navigation {
  readonly #seed: string
  #loads = 1
  /** How many pages in a row have sent the player on before they were ready. */
  #unready = 0

  constructor(seed: string) {
    this.#seed = seed
  }

  /** `channel` says whether the game or the test asked. `start` takes the empty page to a game that is ready. */
  async go(run: Run, url: URL, channel: 'event' | 'action', start: () => Promise<void>): Promise<void> {
    const old = run.page
    const place = oneLine(url.href)
    if (leavesSite(run, url)) throw finalFailure('navigation', `The game left for ${place}, which is not its own site.`)
    if (this.#unready >= MOST_REDIRECTS)
      throw finalFailure('navigation', `The page keeps loading ${place} again, and is never ready.`)
    run.log.write(channel, { type: 'navigate', text: `navigate to ${url.pathname}${url.search}` })

    await old.unload()
    run.judgeFaults()
    await run.replacePage(() => old.replace(url, `${this.#seed}, load ${++this.#loads}`))
    this.#unready++
    try {
      await start()
    } finally {
      this.#unready--
    }
  }
}

export const leavesSite = ({ page }: Run, url: URL): boolean => url.origin !== page.options.url.origin
