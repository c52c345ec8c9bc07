import type { Input } from '../drivers/controls.ts'
import type { Span } from '../drivers/span.ts'
import type { Id, Target } from '../drivers/target.ts'

/** Everywhere, `reach` is a distance and `cap` a time limit. An action's default cap is '60s'. */
export interface ActOptions {
  hold?: Span
  reach?: number
  cap?: Span
  /** Keeps the aim on the target and repeats the input until this holds. */
  until?: () => unknown
}

/** A target in the scene, or an element of the page. */
export type DragEnd = Target | { selector: string }

/** The action vocabulary. It reads the world as a player sees it, and changes it through input events alone. */
export interface Player {
  /** Routes around obstacles to within `reach` (default 1) of the target's near side. `stop: false` passes at speed. */
  walkTo(
    target: Target,
    options?: { reach?: number; via?: Target[]; run?: boolean; stop?: boolean; until?: () => unknown; cap?: Span },
  ): Promise<void>
  /** Goes straight at the target with no route, into or over what is in the way, until it is there or gets no nearer. */
  headFor(target: Target, options?: { run?: boolean; jump?: boolean; backward?: boolean; cap?: Span }): Promise<void>
  /** Goes in three dimensions, round what is drawn. `through` passes through the target's middle, as for a ring. */
  flyTo(
    target: Target,
    options?: { reach?: number; through?: boolean; until?: () => unknown; cap?: Span },
  ): Promise<void>
  use(target?: Target, options?: ActOptions & { with?: Id }): Promise<void>
  grab(target: Target, options?: ActOptions): Promise<void>
  drop(): Promise<void>
  throw(options?: ActOptions & { at?: Target }): Promise<void>
  pour(options?: ActOptions & { into?: Target }): Promise<void>
  kick(target?: Target, options?: ActOptions): Promise<void>
  equip(item: Id): Promise<void>
  talkTo(target: Target, options?: ActOptions): Promise<void>
  give(item: Id, options: ActOptions & { to: Target }): Promise<void>
  /** Waits for the option to appear, picks it, and waits for it to go. */
  answer(option: Id, options?: { cap?: Span }): Promise<void>
  /** Any verb in `controls.verbs`: drink, fill, reload, shoot. */
  act(verb: string, target?: Target, options?: ActOptions): Promise<void>
  /** On each tick, holds exactly the inputs that the policy returns. */
  react(policy: () => readonly Input[], options: { until: () => unknown; cap?: Span }): Promise<void>
  /** Waits until the element is there, shown, enabled and not covered, then clicks it. */
  click(selector: string, options?: { text?: string | RegExp; cap?: Span }): Promise<void>
  /** Brings the piece, and not just the cursor, to the middle of `to`, which may move. */
  drag(source: DragEnd, options: { to: DragEnd; cap?: Span }): Promise<void>
  settle(options?: { cap?: Span }): Promise<void>
}
