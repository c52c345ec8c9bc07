import { toFailure, type Failure } from '../../drivers/failure.ts'
import type { Draft } from '../init/source.ts'
import { Blemishes } from './blemishes.ts'
import { isSpent } from './budget.ts'
import { Drafter, NO_SCENE } from './drafter.ts'
import { OpeningSearch } from './opening.ts'
import { hearsOnlyTouch } from './touches.ts'
import { visit, type Setting } from './visit.ts'

const MOST_OPENINGS = 3
const ON_A_PHONE = 'The game answers to a touch screen, so its definition has `touch: true`.'

/** Finds out, by playing, what a first playthrough of this page can check. */
export async function draftPlaythrough(page: string): Promise<Draft> {
  const blemishes = new Blemishes()
  try {
    return await draftOnEither(page, blemishes)
  } catch (error) {
    // With the script that it lacks, the game may well play.
    const failure = toFailure(error)
    const installs = blemishes.installs.map((command) => `The page needs a script from a CDN. Run: ${command}`)
    throw failure.add({ details: [...(failure.facts.details ?? []), ...installs] })
  }
}

/** The game is played on a desktop, unless it answers only on a phone. */
async function draftOnEither(page: string, blemishes: Blemishes): Promise<Draft> {
  const onPhone = async () => {
    const draft = await draftWith({ page, touch: true }, blemishes).catch(() => undefined)
    return draft?.checksInput ? { ...draft, notes: [...draft.notes, ON_A_PHONE] } : undefined
  }
  const listensToTouch = await visit({ page, ready: () => true }, blemishes, async ({ game, run }) => {
    await game.tick('1s')
    return hearsOnlyTouch(run.page)
    // The search boots it again, and reports what it throws.
  }).catch(() => false)
  if (listensToTouch) return (await onPhone()) ?? draftWith({ page }, blemishes)
  try {
    const draft = await draftWith({ page }, blemishes)
    return draft.checksInput || isSpent() ? draft : ((await onPhone()) ?? draft)
  } catch (error) {
    // A page may tell a desktop to come back on a phone. One that breaks on a desktop is broken.
    const draft = toFailure(error).facts.what === NO_SCENE && (await onPhone())
    if (!draft) throw error
    return draft
  }
}

async function draftWith(setting: Setting, blemishes: Blemishes): Promise<Draft> {
  const failures = new Map<string, Failure>()
  const search = new OpeningSearch(setting, blemishes, failures)
  const noted = (draft: Draft, ...more: string[]): Draft => {
    const failed = [...failures].map(
      ([words, { reason }]) =>
        `The game fails when the player ${words}, so no beat does that: ${reason.replaceAll(/\n\s*/g, ' ')}`,
    )
    // The game does without these, and one install command is printed for what it needs.
    const harmless = blemishes.harmlessLines.map((line) => line.replace(/ Run: .*/, ''))
    return { ...draft, notes: [...harmless, ...failed, ...more] }
  }

  let first: Drafter | undefined
  for (let count = 0; count < MOST_OPENINGS; count++) {
    const opening = await (first ? search.next().catch(() => undefined) : search.next())
    // What moves behind a start screen that is known to lead on is no proof that the game can be played.
    if (!opening || (first && opening.steps.length === 0)) break
    const drafter = new Drafter(setting, opening, blemishes, failures)
    const draft = await (first ? drafter.withInput().catch(() => undefined) : drafter.withInput())
    if (draft) return noted(draft)
    first ??= drafter
    if (opening.steps.length === 0 || isSpent()) break
  }

  const { tried } = first!
  const seen =
    tried.size > 0
      ? `Nothing was seen to change when the player ${[...tried].join(', ')}`
      : 'No input was found that the game listens to and survives'
  const stopped = isSpent() ? ', and there was no time to try more' : ''
  return noted(await first!.withoutInput(), `${seen}${stopped}. So no beat checks the controls yet: add one.`)
}
