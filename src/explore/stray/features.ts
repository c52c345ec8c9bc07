import type { Vector3 } from 'three'
import { hudOf } from '../../drivers/hud.ts'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { show } from '../../text/wording.ts'
import type { Study } from '../protocol.ts'
import { buttonsIn, carriedIn, itemsAtHand, namedIn } from './targets.ts'

/** Undefined while there is no body, as in a menu or between two lives. */
export function feetOf(run: Run, { body }: Pick<Study, 'body'>): Vector3 | undefined {
  if (!body || !run.page.renders.view) return undefined
  try {
    const feet = bodyOf(run).position.clone()
    return Number.isFinite(feet.lengthSq()) ? feet.setY(feet.y - body.lift) : undefined
  } catch {
    return undefined
  }
}

/** Whether there is a world to act in: a scene, and the body if the definition names one. */
export function isInWorld(run: Run): boolean {
  try {
    return Boolean(run.view && bodyOf(run))
  } catch {
    return false
  }
}

/** What tells one state of the game from another. Figures are left out, since clocks run on whatever the player does. */
export function featuresOf(run: Run, study: Study): string[] {
  const world = isInWorld(run)
    ? [
        ...[...namedIn(run).keys()].map((id) => `thing ${show(id)}`),
        ...carriedIn(run).map((id) => `carries ${show(id)}`),
      ]
    : []
  const events = run.log.entries({ channel: 'event' }).filter(({ type }) => type !== 'sound')
  return [
    ...new Set([
      ...world,
      ...itemsAtHand(run, study).map((id) => `has ${show(id)}`),
      ...buttonsIn(run).map(({ selector }) => `button ${selector}`),
      ...hudOf(run.page).map(
        ({ element: { id }, text }) => `text ${id ? `#${id} ` : ''}${text.replaceAll(/[\d.,:-]*\d/g, '#')}`,
      ),
      ...events.map(({ type, objectId, itemId }) => `event ${[type, objectId, itemId].join()}`),
    ]),
  ]
}
