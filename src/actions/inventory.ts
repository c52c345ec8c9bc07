import { during } from '../drivers/activity.ts'
import { press } from '../drivers/devices.ts'
import { boxOfElement, elementsOf, markupOf } from '../drivers/elements.ts'
import type { Run } from '../drivers/run.ts'
import type { Id } from '../drivers/target.ts'
import { settle } from '../drivers/waits.ts'
import { didYouMean, show, some } from '../text/wording.ts'
import { TAP } from './bindings.ts'
import { click, findClickable } from './click.ts'
import { wake } from './stroke.ts'

/** Clicks of one arrow, on a page that never stops changing. */
const MOST_CLICKS = 50
/** How long a panel may take to answer an arrow, and a slide to end. */
const SLOWEST = '600ms'

export const isId = (value: unknown): value is Id => typeof value === 'string' || typeof value === 'number'

function panelOf(run: Run) {
  const { inventory } = run.definition.controls ?? {}
  return inventory && 'slot' in inventory ? inventory : undefined
}

export const hasPanel = (run: Run): boolean => panelOf(run) !== undefined

function keysOf(run: Run) {
  const { inventory } = run.definition.controls ?? {}
  return inventory && 'keys' in inventory ? inventory.keys : undefined
}

/** Whether the item has a hotbar key, or a slot that is on the page now. */
export function isAtHand(run: Run, item: Id): boolean {
  const panel = panelOf(run)
  return panel ? elementsOf(run, panel.slot(item)).length > 0 : Object.hasOwn(keysOf(run) ?? {}, item)
}

/** Clicks the panel's arrows until the item's slot shows. Returns why it never did, or nothing. */
export async function reveal(run: Run, item: Id): Promise<string | undefined> {
  const { slot, previous, next } = panelOf(run)!
  const query = { selector: slot(item), first: true }
  function shows() {
    const finding = findClickable(run, query)
    // A list with a scroll bar needs no arrows: the click turns the wheel.
    return finding.element !== undefined || Boolean(finding.reveal?.deltaY)
  }
  const slotBox = () => JSON.stringify(elementsOf(run, query.selector).map((each) => boxOfElement(run, each)))
  const state = () => markupOf(run) + slotBox()

  /** Returns the number of clicks. It stops at an arrow that is disabled, does nothing, or has come full circle. */
  async function scroll(selector: string) {
    const seen = new Set<string>()
    while (!shows() && seen.size < MOST_CLICKS && !seen.has(state()) && findClickable(run, { selector }).element) {
      const before = state()
      seen.add(before)
      await click(run, { selector })
      await run.until(() => state() !== before, { atMost: SLOWEST })
      let box: string | undefined
      await run.until(() => box === (box = slotBox()), { atMost: SLOWEST })
      await settle(run)
    }
    return seen.size
  }

  const clicks = [next, previous].filter((arrow) => arrow !== undefined).map((arrow) => ({ arrow, count: 0 }))
  // The item may still be on its way into the panel.
  for (let round = 0; round < 2; round++) {
    for (const each of clicks) each.count += await scroll(each.arrow)
    if (await run.until(shows, { atMost: '1s' })) return undefined
  }
  const finding = findClickable(run, query)
  const tried = clicks.map(({ arrow, count }) => {
    const unusable = count === 0 ? findClickable(run, { selector: arrow }) : undefined
    return `${show(arrow)} ${count} times${unusable && !unusable.element ? ` (${unusable.reason})` : ''}`
  })
  return (finding.element ? '' : finding.reason) + (tried.length > 0 ? `, after clicking ${tried.join(' and ')}` : '')
}

/** Chooses a carried item: by its hotbar key, or by its slot. */
export function pick(run: Run, item: Id, label = `equip ${show(item)}`): Promise<void> {
  return during(run, label, async () => {
    const panel = panelOf(run)
    if (panel) {
      const missing = await reveal(run, item)
      if (missing !== undefined) throw new Error(`it is not in the inventory: ${missing}`)
      await click(run, { selector: panel.slot(item), first: true })
    } else {
      const key = keyOf(run, item)
      await wake(run)
      await press(run, key, TAP)
    }
    await settle(run)
  })
}

function keyOf(run: Run, item: Id): string {
  const keys = keysOf(run)
  if (!keys) throw new Error('the definition has no `controls.inventory` to say how an item is chosen')
  if (Object.hasOwn(keys, item)) return keys[item]
  const names = Object.keys(keys)
  const hint = didYouMean(String(item), names) || ` It has ${some(names.map(show), 16)}.`
  throw new Error(`\`controls.inventory.keys\` has no ${show(item)}.${hint}`)
}
