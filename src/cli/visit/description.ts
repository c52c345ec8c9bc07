import { describeGame, notePlaces } from '../../drivers/describe/index.ts'
import type { Span } from '../../drivers/span.ts'
import { oneLine } from '../../text/wording.ts'
import { Blemishes } from './blemishes.ts'
import { afterOpening } from './opening.ts'
import { visit, type Visit } from './visit.ts'

export interface DescribeOptions {
  page: string
  /** The selectors to click, in place of the start buttons that would be found. */
  clicks?: string[]
  watch: Span & string
  view: 'camera' | 'map'
}

/** What `playthrough describe` prints, and its picture if the game has drawn a scene. */
export function describePage({
  page,
  clicks,
  watch,
  view,
}: DescribeOptions): Promise<{ text: string; png?: Uint8Array }> {
  const blemishes = new Blemishes()
  async function look({ game, run }: Visit, done: string[]) {
    const places = notePlaces(run)
    await game.tick(watch)
    const heading = oneLine(`${page}, after the player ${[...done, `waits ${watch}`].join(', ')}`)
    const parts = [heading, describeGame(run, places, `in ${watch}, with no input`), blemishes.lines.join('\n')]
    const png = run.page.renders.view && (await game.picture({ view }))
    return { text: parts.filter(Boolean).join('\n\n'), png }
  }

  if (!clicks) {
    return afterOpening(page, blemishes, (one, { steps }) =>
      look(
        one,
        steps.map(({ move }) => move.words),
      ),
    )
  }
  return visit({ page, ready: () => true }, blemishes, async (one) => {
    for (const selector of clicks) await one.player.click(selector)
    await one.game.tick('1s')
    return look(
      one,
      clicks.map((selector) => `clicks ${selector}`),
    )
  })
}
