import { capture, isCaptured } from '../drivers/aim/lock-grip.ts'
import { nameOfElement, type Pixel } from '../drivers/aim/view.ts'
import { press } from '../drivers/devices.ts'
import { clickable, elementsOf, isShown, lockedElement, underCursor } from '../drivers/elements.ts'
import type { Run } from '../drivers/run.ts'
import { PAST_A_TAP, swipe } from '../drivers/touch.ts'
import { isSettled } from '../drivers/waits.ts'
import { show, some } from '../text/wording.ts'
import { attempt, remark } from './action.ts'

export interface Query {
  selector: string
  text?: string | RegExp
  /** Any match will do, as with two slots of one item. */
  first?: boolean
}

/** The element to click and where, or why there is none: `reason` is a clause, and the mouse may `reveal` it. */
export type Finding =
  | { element: Element; point: Pixel }
  | { element?: undefined; reason: string; reveal?: { point: Pixel; deltaY: number } }

export const textOf = (element: Element): string =>
  ((element.localName === 'input' ? (element as HTMLInputElement).value : element.textContent) ?? '')
    .replaceAll(/\s+/g, ' ')
    .trim()

/** A string picks the elements with just that text if there are any, and else those that contain it. */
function withText(elements: Element[], text: string | RegExp): Element[] {
  if (typeof text !== 'string' && Object.prototype.toString.call(text) !== '[object RegExp]')
    throw new Error(`\`text\` takes a string or a RegExp, not ${show(text)}`)
  const exact = elements.filter((element) => textOf(element) === text)
  const has = (words: string) => (typeof text === 'string' ? words.includes(text) : words.search(text) >= 0)
  const found = exact.length > 0 ? exact : elements.filter((element) => has(textOf(element)))
  return found.filter((element) => !found.some((other) => other !== element && element.contains(other)))
}

const describe = (element: Element) => `${nameOfElement(element)} ${show(textOf(element).slice(0, 40))}`

export function findClickable(run: Run, { selector, text, first }: Query): Finding {
  const all = elementsOf(run, selector)
  if (all.length === 0) return { reason: `nothing on the page matches ${show(selector)}` }
  const named = text === undefined ? all : withText(all, text)
  if (named.length === 0) return { reason: `no match has the text ${show(text)}; there is ${some(all.map(describe))}` }
  const shown = named.filter((element) => isShown(run, element))
  const findings = (shown.length > 0 ? shown : named.slice(0, 1)).map((element): Finding => {
    const found = clickable(run, element)
    return 'reason' in found ? { ...found, reason: `it is ${found.reason}` } : { element, point: found.point }
  })
  const ready = findings.flatMap(({ element }) => element ?? [])
  if (ready.length < 2 || first) return findings.find(({ element }) => element) ?? findings[0]
  throw new Error(
    `${show(selector)} is ${ready.length} elements: ${some(ready.map(describe))}. Narrow it, or give \`text\`.`,
  )
}

/** Hovers where a faded element is, or scrolls toward one that is out of view: by the wheel, or by a swipe. */
async function uncover(run: Run, { point, deltaY }: { point: Pixel; deltaY: number }) {
  const { hands } = run
  if (hands.isOnPhone) {
    // The page starts to follow the finger only once that has gone too far for a tap.
    if (deltaY !== 0) await swipe(run, point, { x: point.x, y: point.y - deltaY - Math.sign(deltaY) * PAST_A_TAP })
    return
  }
  if (point.x !== hands.cursor.x || point.y !== hands.cursor.y) hands.moveTo(point.x, point.y)
  if (deltaY !== 0) hands.wheel(deltaY)
}

/** How long a game that holds the mouse may take to bring up an element by itself, as at the end of a level. */
const MENU_PATIENCE = '10s'

/** Many a menu shows only while the mouse is free. If the element is not in such a one, the player gets back into the game. */
async function lookBehindEscape(run: Run, query: Query) {
  remark(run, 'press Escape, to see if that brings it up')
  await press(run, 'Escape')
  if (await run.until(() => findClickable(run, query).element, { atMost: '2s' })) return
  await attempt(run, () => capture(run))
}

interface ClickHooks {
  beforePress?: (element: Element) => void
  /** More to say at the cap, after the reason. */
  seen?: () => string
}

/** Waits until the element can be clicked, and clicks it. The activity's cap ends the wait. */
export async function click(run: Run, query: Query, { beforePress, seen }: ClickHooks = {}): Promise<void> {
  const element = await pointAt(run, query, seen)
  beforePress?.(element)
  await press(run, 'MouseLeft')
}

/** The same up to the press: it returns the element once the cursor is on it. */
export async function pointAt(run: Run, query: Query, seen?: ClickHooks['seen']): Promise<Element> {
  const activity = run.activity!
  const { progress } = activity
  let reason = ''
  let lockedFor = 0
  let hiddenFor = 0
  let hasEscaped = false
  activity.progress = () => reason + (seen?.() ?? '')
  for (let pointed = false; ; await run.step()) {
    const finding = findClickable(run, query)
    if (!finding.element) {
      reason = finding.reason + (hasEscaped ? ', and Escape did not bring it up' : '')
      hiddenFor = isCaptured(run) && isSettled(run) && elementsOf(run, query.selector).length > 0 ? hiddenFor + 1 : 0
      if (!hasEscaped && hiddenFor >= run.ticksIn(MENU_PATIENCE)) {
        hasEscaped = true
        await lookBehindEscape(run, query)
      }
      pointed = false
      if (finding.reveal && !isCaptured(run)) await uncover(run, finding.reveal)
      continue
    }
    const { element, point } = finding
    if (isCaptured(run) && !element.contains(lockedElement(run))) {
      reason = 'the game holds the mouse captured'
      // A game that opens a menu lets go of the mouse itself. Otherwise a player presses Escape.
      if (++lockedFor % run.ticksIn('500ms') === 0) {
        remark(run, 'press Escape, to free the mouse')
        await press(run, 'Escape')
      }
      continue
    }
    // The button may be 'Resume', and no player reaches it while the browser still refuses to capture the mouse.
    if (!isCaptured(run) && run.hands.isLockCooling) {
      reason = 'Escape has only just freed the mouse'
      continue
    }
    // The game sees the cursor arrive a tick before the press, and may answer by moving or replacing the element.
    const over = pointed && element.contains(underCursor(run))
    if (!isCaptured(run) && !over) {
      reason = 'it does not stay under the cursor'
      run.hands.moveTo(point.x, point.y)
      pointed = true
      continue
    }
    activity.progress = progress
    return element
  }
}
