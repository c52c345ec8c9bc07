import { buttonsOf, labelOf, textsOf } from '../../drivers/describe/elements.ts'
import { selectorOf } from '../../drivers/describe/selectors.ts'
import type { Page } from '../../page/page.ts'
import type { Blemishes } from './blemishes.ts'
import { after, capturesMouse, changesText, click, goesAway, press, type Move, type Sign } from './moves.ts'
import { visit, type Visit } from './visit.ts'

/** The way past a game's start screens. */
export interface Opening {
  steps: { move: Move; sign?: Sign }[]
  /** No scene is rendered before the first step. */
  isBlank: boolean
}

const STARTS = /\b(start|play|begin|continue|enter|resume|launch|new game|click to|tap to|go|ok)\b/i
const PROMPT =
  /\b(?:click|tap)\b.{0,16}\bto (?:start|play|begin|continue)|\bpress \W?(any key|space(?=.{0,9}$|.{0,5} to (?:start|play|begin))|enter)/i
const MOST_STEPS = 4
const MOST_DEAD_ENDS = 4
const MOST_WORDS = 30
/** In seconds: for a loading screen to end, and for a start screen to fade. */
const LOADING = 15
const FADING = 5

class DeadEnd extends Error {}

/** Whether no part of a canvas is open to the mouse. */
function isCovered({ layout, options: { viewport }, renders }: Page): boolean {
  const steps = [0.1, 0.3, 0.45, 0.7, 0.9]
  const isCanvas = (x: number, y: number) =>
    layout.elementAt(x * viewport.width, y * viewport.height)?.localName === 'canvas'
  return !renders.view || !steps.some((x) => steps.some((y) => isCanvas(x, y)))
}

function leavesSite(element: Element, { options }: Page): boolean {
  const link = element.closest<HTMLAnchorElement>('a[href]')
  return (
    link !== null &&
    (link.target === '_blank' || (/^(https?|mailto):/.test(link.href) && link.origin !== options.url.origin))
  )
}

/** What a player would try first on this screen, and the element that offers it. */
function waysIn(page: Page): { move: Move; selector: string }[] {
  const canClick = (element: Element) => 'point' in page.layout.clickable(element) && !leavesSite(element, page)
  const clickOn = (element: Element) => {
    const [selector, label] = [selectorOf(element), labelOf(element)]
    return { selector, move: click(selector, label.length > MOST_WORDS ? '' : label) }
  }
  const buttons = page.document.pointerLockElement
    ? []
    : buttonsOf(page).filter(
        (one) => !one.matches('select, textarea, input:not([type="button"], [type="submit"])') && canClick(one),
      )
  const namesOf = (one: Element) => `${one.id} ${one.className}`.replaceAll(/_|(?<=[a-z])(?=[A-Z])/g, ' ')
  const prompts = textsOf(page).flatMap((element) => {
    const [prompt, key] = PROMPT.exec(labelOf(element)) ?? []
    if (!prompt) return []
    if (key) return [{ selector: selectorOf(element), move: press(/enter/i.test(key) ? 'Enter' : 'Space', '100ms') }]
    return canClick(element) ? [clickOn(element)] : []
  })
  const { width, height } = page.options.viewport
  const [covered, hit] = [isCovered(page), page.layout.elementAt(width / 2, height / 2)]
  const middle = hit?.localName === 'canvas' ? null : hit
  return [
    ...buttons.filter((one) => STARTS.test(labelOf(one))).map(clickOn),
    ...buttons.filter((one) => STARTS.test(namesOf(one))).map(clickOn),
    ...prompts,
    // In any language, one of the buttons that hide the game, or the middle of it, leads to it.
    ...buttons.filter((one) => !one.matches('a[href]') && (covered || one.contains(middle))).map(clickOn),
  ]
}

/** Makes the move, and gives the first of the signs that follows within a few seconds. */
export async function signAfter(visit: Visit, move: Move, signs: Sign[]): Promise<Sign | undefined> {
  const { game } = visit
  const awaited = signs.filter((sign) => !sign.holds(game))
  await move.play(visit)
  for (const last = game.time + FADING; ; await game.tick()) {
    const sign = awaited.find((one) => one.holds(game))
    if (sign || game.time >= last) return sign
  }
}

async function open(visit: Visit, deadEnds: Set<string>): Promise<Opening> {
  const { game, run } = visit
  const opening: Opening = { steps: [], isBlank: true }
  const nextWay = () =>
    deadEnds.size < MOST_DEAD_ENDS ? waysIn(run.page).find(({ selector }) => !deadEnds.has(selector)) : undefined
  while (opening.steps.length < MOST_STEPS) {
    let waited = 0
    do await game.tick('1s')
    while (++waited < LOADING && !nextWay() && isCovered(run.page))
    const hadScene = Boolean(run.page.renders.view)
    if (opening.steps.length === 0) opening.isBlank = !hadScene
    const way = nextWay()
    if (!way) break
    const { move, selector } = way
    const sign = await signAfter(visit, move, [
      goesAway(selector),
      capturesMouse,
      changesText(selector, game.text(selector)),
    ])
    if (!sign && (hadScene || !run.page.renders.view)) throw new DeadEnd(selector)
    opening.steps.push({ move: after(waited, move), sign })
  }
  return opening
}

/** Plays past the start screens and then does the work. A button that leads nowhere costs another boot. */
export async function afterOpening<T>(
  page: string,
  blemishes: Blemishes,
  work: (visit: Visit, opening: Opening) => Promise<T>,
): Promise<T> {
  for (const deadEnds = new Set<string>(); ;) {
    const outcome = await visit({ page, ready: () => true }, blemishes, async (one) => {
      const opening = await open(one, deadEnds).catch((error: unknown) => {
        if (!(error instanceof DeadEnd)) throw error
        deadEnds.add(error.message)
      })
      return opening && { value: await work(one, opening) }
    })
    if (outcome) return outcome.value
  }
}
