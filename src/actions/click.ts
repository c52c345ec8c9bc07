import { types } from 'node:util'
import { isCaptured } from '../drivers/aim/lock-grip.ts'
import { nameOfElement, type Pixel } from '../drivers/aim/view.ts'
import { press } from '../drivers/devices.ts'
import type { Run } from '../drivers/run.ts'
import { show, some } from '../text/wording.ts'
import { remark } from './action.ts'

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

export function elementsOf(run: Run, selector: string): Element[] {
  if (typeof selector !== 'string' || !selector.trim()) throw new Error(`${show(selector)} is not a CSS selector`)
  try {
    return [...run.page.document.querySelectorAll(selector)]
  } catch (cause) {
    throw new Error(`${show(selector)} is not a valid CSS selector`, { cause })
  }
}

/** A string picks the elements with just that text if there are any, and else those that contain it. */
function withText(elements: Element[], text: string | RegExp): Element[] {
  if (typeof text !== 'string' && !types.isRegExp(text))
    throw new Error(`\`text\` takes a string or a RegExp, not ${show(text)}`)
  const exact = elements.filter((element) => textOf(element) === text)
  const has = (words: string) => (typeof text === 'string' ? words.includes(text) : words.search(text) >= 0)
  const found = exact.length > 0 ? exact : elements.filter((element) => has(textOf(element)))
  return found.filter((element) => !found.some((other) => other !== element && element.contains(other)))
}

const describe = (element: Element) => `${nameOfElement(element)} ${show(textOf(element).slice(0, 40))}`

export const isDisabled = (element: Element): boolean =>
  Boolean(
    element.closest('button[disabled], input[disabled], select[disabled], fieldset[disabled], [aria-disabled="true"]'),
  )

export function findClickable(run: Run, { selector, text, first }: Query): Finding {
  const { layout } = run.page
  const all = elementsOf(run, selector)
  if (all.length === 0) return { reason: `nothing on the page matches ${show(selector)}` }
  const named = text === undefined ? all : withText(all, text)
  if (named.length === 0) return { reason: `no match has the text ${show(text)}; there is ${some(all.map(describe))}` }
  const shown = named.filter((element) => layout.isShown(element))
  const findings = (shown.length > 0 ? shown : named.slice(0, 1)).map((element): Finding => {
    const clickable = layout.clickable(element)
    if ('reason' in clickable) return { ...clickable, reason: `it is ${clickable.reason}` }
    return isDisabled(element) ? { reason: 'it is disabled' } : { element, point: clickable.point }
  })
  const ready = findings.flatMap(({ element }) => element ?? [])
  if (ready.length < 2 || first) return findings.find(({ element }) => element) ?? findings[0]
  throw new Error(
    `${show(selector)} is ${ready.length} elements: ${some(ready.map(describe))}. Narrow it, or give \`text\`.`,
  )
}

/** Hovers where a faded element is, or turns the wheel toward one that is scrolled away. */
function uncover({ page: { devices } }: Run, { point, deltaY }: { point: Pixel; deltaY: number }) {
  if (point.x !== devices.cursor.x || point.y !== devices.cursor.y) devices.moveTo(point.x, point.y)
  if (deltaY !== 0) devices.wheel(deltaY)
}

interface ClickHooks {
  beforePress?: (element: Element) => void
  /** More to say at the cap, after the reason. */
  seen?: () => string
}

/** Waits until the element can be clicked, and clicks it. The activity's cap ends the wait. */
export async function click(run: Run, query: Query, { beforePress, seen }: ClickHooks = {}): Promise<void> {
  const activity = run.activity!
  const { progress } = activity
  let reason = ''
  let lockedFor = 0
  activity.progress = () => reason + (seen?.() ?? '')
  for (let pointed = false; ; await run.step()) {
    const finding = findClickable(run, query)
    if (!finding.element) {
      reason = finding.reason
      pointed = false
      if (finding.reveal && !isCaptured(run)) uncover(run, finding.reveal)
      continue
    }
    const { element, point } = finding
    const { devices, document, layout } = run.page
    if (isCaptured(run) && !element.contains(document.pointerLockElement)) {
      reason = 'the game holds the mouse captured'
      // A game that opens a menu lets go of the mouse itself. Otherwise a player presses Escape.
      if (++lockedFor % run.ticksIn('500ms') === 0) {
        remark(run, 'press Escape, to free the mouse')
        await press(run, 'Escape')
      }
      continue
    }
    // The button may be 'Resume', and no player reaches it while the browser still refuses to capture the mouse.
    if (!isCaptured(run) && devices.lockIsCooling()) {
      reason = 'Escape has only just freed the mouse'
      continue
    }
    // The game sees the cursor arrive a tick before the press, and may answer by moving or replacing the element.
    const over = pointed && element.contains(layout.elementAt(devices.cursor.x, devices.cursor.y))
    if (!isCaptured(run) && !over) {
      reason = 'it does not stay under the cursor'
      devices.moveTo(point.x, point.y)
      pointed = true
      continue
    }
    activity.progress = progress
    beforePress?.(element)
    return press(run, 'MouseLeft')
  }
}
