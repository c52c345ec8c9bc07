import type { Script } from './beats/script.ts'
import { declarePlaythrough } from './plugin/declare.ts'
import type { GameDefinition } from './drivers/game.ts'

export type { ActOptions, DragEnd, Player } from './actions/vocabulary.ts'
export type { Check, Guards, Script } from './beats/script.ts'
export { boot } from './plugin/declare.ts'
export type { Controls, Input, TapVerb, Verb } from './drivers/controls.ts'
export type { Disturbance } from './disturb/disturbance.ts'
export type { DebugEngine, Poses, Readings } from './drivers/debug-surface.ts'
export type { Game, GameDefinition } from './drivers/game.ts'
export type { Log, LogEntry, LogEvent, LogFilter } from './drivers/log.ts'
export type { Span } from './drivers/span.ts'
export type { Id, Match, Point, Spot, Target } from './drivers/target.ts'
export { defineGame } from './session/definition.ts'
export type { Play } from './session/play.ts'

/** One boot, then the beats in order. The first that fails is red, and the rest are skipped. */
export function playthrough<Handle>(
  name: string,
  game: GameDefinition<Handle>,
  script: (script: Script<Handle>) => void,
): void {
  declarePlaythrough(name, game, script, async (trace) => (await import('./reporter/trace/page.ts')).tracePage(trace))
}
