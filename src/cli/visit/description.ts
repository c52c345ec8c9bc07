import type { Object3D } from 'three'
import { describeGame, movedSince, notePlaces } from '../../drivers/describe/index.ts'
import { bodyToPaste } from '../../drivers/describe/matches.ts'
import { toFailure } from '../../drivers/failure.ts'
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
  filter?: string
  isTyped: boolean
}

/** What `playthrough describe` prints, and its picture. That is an error's text if it failed, and nothing if no scene is drawn. */
export interface Description {
  text: string
  png?: Uint8Array | string
}

const FORWARD = ['KeyW', 'ArrowUp']

/** What the forward keys move that stood still without them. It is tried last, so the game is described as it was. */
async function movedByKeys({ game, run }: Visit, idlers: Object3D[]): Promise<Object3D[]> {
  const places = notePlaces(run)
  for (const key of FORWARD) await game.keyboard.press(key, { hold: '500ms' })
  const moved = movedSince(run, places)
  const fresh = moved.filter((object) => !idlers.includes(object))
  return fresh.length > 0 ? fresh : moved
}

export function describePage({ page, clicks, watch, view, filter, isTyped }: DescribeOptions): Promise<Description> {
  const blemishes = new Blemishes()
  async function look(one: Visit, done: string[]): Promise<Description> {
    const { game, run } = one
    const places = notePlaces(run)
    await game.tick(watch)
    const heading = oneLine(`${page}, after the player ${[...done, `waits ${watch}`].join(', ')}`)
    const found = describeGame(run, places, {
      since: `in ${watch}, with no input`,
      filter,
      isTyped,
      guessesBody: false,
    })
    const faults = blemishes.lines.join('\n')
    if (!run.page.renders.view) return { text: [heading, found, faults].filter(Boolean).join('\n\n') }

    const png = await game.picture({ view }).catch((error: unknown) => toFailure(error).reason)
    // What the game does under a key is no part of its description.
    const moved = filter === undefined ? await movedByKeys(one, movedSince(run, places)).catch(() => []) : []
    const body = bodyToPaste(run, moved, isTyped).map((line) => `Seen to walk, for the definition:\n  ${oneLine(line)}`)
    return { text: [heading, found, ...body, faults].filter(Boolean).join('\n\n'), png }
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
