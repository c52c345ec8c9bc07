import { fatal } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { oneLine } from '../text/wording.ts'
import { contentsOf } from '../page/dom/browser.ts'
import { openPage } from '../page/headless.ts'
import { startGame } from './startup.ts'

/** As many as Chromium follows of HTTP's redirects. */
const MOST_REDIRECTS = 20

/**
 * Makes the function that replaces the page and keeps its storage. `channel` says whether the game or the test asked.
 * Each page has a random stream of its own, as the seed is no part of a save.
 */
export function createNavigation(run: Run): (url: URL, channel: 'event' | 'action') => Promise<void> {
  const { seed } = run.page.options
  let loads = 1
  let unready = 0

  return async (url, channel) => {
    const old = run.page
    const { window, options } = old
    const place = oneLine(url.href)
    if (url.origin !== options.url.origin)
      throw fatal(new Error(`The game left for ${place}, which is not its own site.`))
    if (unready >= MOST_REDIRECTS) throw fatal(new Error(`The page keeps loading ${place} again, and is never ready.`))
    run.log.write(channel, { type: 'navigate', text: `navigate to ${url.pathname}${url.search}` })

    for (const type of ['beforeunload', 'pagehide', 'unload']) await old.events.fire(window, new window.Event(type))
    run.throwFaults()
    const storage = {
      ...options.storage,
      local: contentsOf(window.localStorage),
      session: contentsOf(window.sessionStorage),
    }
    await old.close()
    run.page = await openPage({
      ...options,
      url,
      storage,
      seed: `${seed}, load ${++loads}`,
      epoch: options.epoch + old.clock.now,
    })

    // Guards are about a game, and until the page is ready there is none.
    const watchers = [...run.watchers]
    run.watchers.clear()
    unready++
    try {
      await startGame(run)
    } finally {
      unready--
      for (const watch of watchers) run.watchers.add(watch)
    }
  }
}
