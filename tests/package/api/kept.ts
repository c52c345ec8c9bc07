import type * as Promised from 'promised'
import type * as PromisedAudits from 'promised/audits'
import type * as PromisedPlugin from 'promised/plugin'
import type * as Actual from 'vitest-playthrough'
import type * as ActualAudits from 'vitest-playthrough/audits'
import type * as ActualPlugin from 'vitest-playthrough/plugin'

/** Compiles only if a `Given` can stand where a `Wanted` is expected. */
type Fits<Given extends Wanted, Wanted> = Given
type Both<A extends B, B extends C, C = A> = A

interface Engine {
  readonly state: { score: number }
  readonly debug: { score(state: Engine['state']): number; add(state: Engine['state'], n: number): Engine['state'] }
  apply(transition: (state: Engine['state']) => Engine['state']): void
}
type Grid = { theme: ['crypt', 'hall']; size: [1, 2] }

export type Functions = [
  Fits<keyof typeof Promised, keyof typeof Actual>,
  Fits<typeof Actual.defineGame<Engine>, typeof Promised.defineGame<Engine>>,
  Fits<typeof Actual.playthrough<Engine>, typeof Promised.playthrough<Engine>>,
  Fits<typeof Actual.boot<Engine>, typeof Promised.boot<Engine>>,
  Fits<typeof ActualPlugin, typeof PromisedPlugin>,
  Fits<typeof ActualAudits, typeof PromisedAudits>,
]

/** What a user writes is still taken. */
export type Inputs = [
  Fits<Promised.Span, Actual.Span>,
  Fits<Promised.Point, Actual.Point>,
  Fits<Promised.Id, Actual.Id>,
  Fits<Promised.Match, Actual.Match>,
  Fits<Promised.Target, Actual.Target>,
  Fits<Promised.DragEnd, Actual.DragEnd>,
  Fits<Promised.TapVerb, Actual.TapVerb>,
  Fits<Promised.Input, Actual.Input>,
  Fits<Required<Promised.Verb>, Pick<Actual.Verb, keyof Promised.Verb>>,
  Fits<Required<Promised.Controls>, Pick<Actual.Controls, keyof Promised.Controls>>,
  Fits<Promised.GameDefinition<Engine>, Pick<Actual.GameDefinition<Engine>, keyof Promised.GameDefinition>>,
  Fits<Promised.DebugEngine, Actual.DebugEngine>,
  Fits<Promised.ActOptions, Pick<Actual.ActOptions, keyof Promised.ActOptions>>,
  Fits<Promised.LogEvent, Pick<Actual.LogEvent, keyof Promised.LogEvent>>,
  Fits<Promised.LogFilter, Pick<Actual.LogFilter, keyof Promised.LogFilter>>,
  Fits<Promised.Check<Engine>, Actual.Check<Engine>>,
  Fits<Promised.Guards<Engine, number>, Pick<Actual.Guards<Engine, number>, keyof Promised.Guards<Engine>>>,
  Fits<PromisedAudits.Axes, ActualAudits.Axes>,
]

/** What a user is given still has all that it had. */
export type Outputs = [
  Both<Actual.Spot, Promised.Spot>,
  Fits<Actual.Readings<Engine>, Promised.Readings<Engine>>,
  Fits<Actual.Poses<Engine>, Promised.Poses<Engine>>,
  Fits<Actual.Game<Engine>, Promised.Game<Engine>>,
  Fits<Actual.Player, Promised.Player>,
  Fits<Actual.LogEntry, Promised.LogEntry>,
  Fits<Actual.Log, Promised.Log>,
  Fits<Actual.Play<Engine>, Promised.Play<Engine>>,
  Fits<Actual.Script<Engine>, Promised.Script<Engine>>,
  Fits<ActualAudits.Gap, PromisedAudits.Gap>,
  Fits<ActualAudits.Cell<Grid>, PromisedAudits.Cell<Grid>>,
]

// @ts-expect-error: the declarations have been found, and are not `any`.
export type Wrong = Fits<'soon', Actual.Span>
