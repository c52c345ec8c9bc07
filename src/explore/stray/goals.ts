// The beats' goals, asked out of their turn.

import { evidenceOf } from '../../beats/evidence.ts'
import type { Play } from '../../session/play.ts'
import { withoutFigures } from '../changes.ts'
import type { Study, Victory } from '../protocol.ts'
import type { Stage } from './stage.ts'
import { leniently } from './things.ts'

export const lastGoalOf = ({ beats }: Stage): number => beats.findLastIndex(({ guards }) => guards.achieves)

/** Out of its turn, a guard may well throw: what it reads need not be there yet. */
const ask = <T>({ run }: Stage, guard: () => T) => leniently(() => run.guarding('A guard', guard))

/** `happened` counts from the log's entry `seq`. */
export function holds(stage: Stage, { victory }: Study, index: number, seq: number, before?: unknown): boolean {
  const { play, run, beats } = stage
  const happened: Play['happened'] = (filter, options) =>
    run.log.has({ channel: 'event', ...filter }, options?.since === 'boot' ? 0 : seq)
  if (ask(stage, () => beats[index].guards.achieves?.({ ...play, happened }, before)) === true) return true
  if (!victory || index !== lastGoalOf(stage)) return false
  // A game that says that it is won is won, though the goal also asks for a score or a count of moves.
  const lines = readByLastGoal(stage)
  const wordings = lines.map(withoutFigures)
  return victory.news.every((line) => lines.includes(line)) && victory.lines.every((line) => wordings.includes(line))
}

/** Whether the goal is a state of the game, as against an event or a change, and the game is in it. */
export const holdsNow = (stage: Stage, study: Study, index: number): boolean =>
  !stage.beats[index].guards.before && holds(stage, study, index, stage.run.log.seq)

/** A line for each thing that it reads. */
export function readByLastGoal(stage: Stage): string[] {
  const { achieves, before } = stage.beats[lastGoalOf(stage)]?.guards ?? {}
  if (!achieves || before) return []
  return ask(stage, () => evidenceOf(stage.play, (play) => achieves(play, undefined))) ?? []
}

/** From what the last goal reads before its beat, and after. */
export function victoryOf(before: string[], after: string[]): Victory | undefined {
  const sourceOf = (line: string) => line.split(') give ')[0]
  const isReworded = (line: string) =>
    line.startsWith('saw game.text(') &&
    before.some((old) => sourceOf(old) === sourceOf(line) && withoutFigures(old) !== withoutFigures(line))
  const news = after.filter(isReworded)
  // A goal that reads one thing asks for nothing more.
  return news.length > 0 && after.length > news.length ? { news, lines: after.map(withoutFigures) } : undefined
}

/** How the goals stood as the player left the walkthrough, and what has become of them since. */
export class Goals {
  readonly #stage: Stage
  readonly #study: Study
  readonly #after: number
  readonly #seq: number
  readonly #befores: unknown[]
  readonly #held: boolean[]

  constructor(stage: Stage, study: Study, after: number) {
    this.#stage = stage
    this.#study = study
    this.#after = after
    this.#seq = stage.run.log.seq
    this.#befores = stage.beats.map(({ guards: { before } }, index) =>
      index < after ? stage.befores.get(index) : ask(stage, () => before?.(stage.play)),
    )
    this.#held = stage.beats.map((_, index) => this.#holdsOverall(index))
  }

  /** A beat with no goal is taken to go with the one before it. */
  isUndone(index: number): boolean {
    if (!this.#stage.beats[index].guards.achieves) return index > 0 && this.isUndone(index - 1)
    return this.#held[index] && !this.#holdsOverall(index)
  }

  /** Whether the goal of a beat that was still to come has been met on the way. */
  isMetEarly(index: number): boolean {
    return index >= this.#after && !this.#held[index] && this.#holdsOverall(index)
  }

  #holdsOverall(index: number): boolean {
    return holds(this.#stage, this.#study, index, index < this.#after ? 0 : this.#seq, this.#befores[index])
  }
}
