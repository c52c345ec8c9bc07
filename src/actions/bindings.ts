import { heightOf, HUMAN_HEIGHT, isFirstPerson } from '../drivers/aim/body.ts'
import { onlyOrbits } from '../drivers/aim/drag.ts'
import { lookOf } from '../drivers/aim/look.ts'
import { flies, inputOfButton, type TapVerb, type Verb } from '../drivers/controls.ts'
import type { Run } from '../drivers/run.ts'
import { didYouMean, show, some } from '../text/wording.ts'

/** A press that a game sees even if it polls its keys only 30 times a second. */
export const TAP = '33ms'

const DEFAULTS: Record<string, Verb> = {
  use: { input: 'MouseLeft' },
  grab: { input: 'KeyE' },
  throw: { input: 'KeyG' },
  pour: { input: 'KeyV' },
  kick: { input: 'KeyK' },
}

/** Verbs that most games do with another's input. */
const STAND_INS: Record<string, string> = { drop: 'grab', talkTo: 'use', give: 'use' }

function verbOf(binding: string | Verb | TapVerb): Verb {
  if (typeof binding === 'string') return { input: binding }
  return 'tap' in binding ? { input: inputOfButton(binding.tap), hold: binding.hold, reach: binding.reach } : binding
}

/** The input for a verb: the definition's, or the default. */
export function bindingOf(run: Run, verb: string): Verb {
  const verbs = { ...DEFAULTS, ...run.definition.controls?.verbs }
  if (Object.hasOwn(verbs, verb)) return verbOf(verbs[verb])
  const standIn = Object.hasOwn(STAND_INS, verb) ? bindingOf(run, STAND_INS[verb]) : undefined
  // Another verb's button in a panel would do that verb.
  if (standIn && !standIn.select) return standIn
  const names = Object.keys(verbs)
  const hint = didYouMean(String(verb), names) || ` It has ${some(names.map(show), 16)}.`
  throw new Error(`\`controls.verbs\` has no ${show(verb)}.${hint}`)
}

export const isMouse = (input: string): boolean => input.startsWith('Mouse')

/** About a metre, in the game's units: 1 for any body that may be a person or an animal measured in metres. */
export function paceOf(run: Run): number {
  // From within, a body is measured by its height above the ground, which says nothing of one that flies.
  if (flies(run.definition.controls) && isFirstPerson(run)) return 1
  const height = heightOf(run)
  return height >= 0.5 && height <= 3.5 ? 1 : height / HUMAN_HEIGHT
}

/** A verb's reach: its own, or so many paces. A board game or a viewer has nothing that walks, and so no limit. */
export async function reachOf(run: Run, { reach }: Verb, paces: number): Promise<number> {
  if (reach !== undefined) return reach
  const { body, controls } = run.definition
  const { kind } = lookOf(run)
  const mayWalk = body !== undefined || typeof controls?.move === 'object'
  if (!mayWalk && (kind === 'cursor' || (kind === 'drag' && (await onlyOrbits(run))))) return Infinity
  return paces * paceOf(run)
}
